function exports.ask(n) return call("/archive", "ask") + n end

function exports.slow()
  sleep(5)
  return "delivered"
end
