-- `lazy(path)` stands in for `require(path)`, and loads the library only when it is first used. A plugin is loaded into
-- every player for whom it has an event, so this keeps what its commands need out of those who never type them.
return function(path)
  local meta = {}
  function meta.__index(_, key)
    meta.__index = require(path)
    return meta.__index[key]
  end
  return setmetatable({}, meta)
end
