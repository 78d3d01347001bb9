set_name("rushlight")
set_long("Twenty minutes of poor light. You can #{link light rushlight}light#{/link} it, and #{link snuff rushlight}snuff#{/link} it to save the rest.")
set_fields{type = "light", slot = "held", hours = 10, value = 3}

function short()
  return this():get("lit") and "a burning rushlight" or this():get("hours") == 0 and "a spent rushlight" or "a rushlight"
end
