-- What a death leaves. When it is gone, what it held lies on the ground.
set_name("corpse", {"body", "remains"})
set_long("It is past caring. Type #eloot#n to take what it has.")
set_fields{container = true, fixed = true}

function short()
  return state.of and "the corpse of " .. state.of or "a corpse"
end

function on_create()
  after(300, "decay")
end

function decay()
  emit("The corpse of " .. (state.of or "something") .. " crumbles away.")
  destroy(this())
end

function exports.fill(of, gold)
  state.of = of
  if gold > 0 then clone("coins", this()):set("gold", gold) end
end
