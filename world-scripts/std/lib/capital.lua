-- string.upper knows only ASCII, so this does the other letters of Latin, Greek and Cyrillic.
return function(letter)
  local code = utf8.codepoint(letter)
  -- The first and last small letter, how far below each its capital lies, and the step from one to the next.
  local ranges = {
    {0xE0, 0xF6, 32, 1}, {0xF8, 0xFE, 32, 1}, {0x101, 0x12F, 1, 2}, {0x133, 0x137, 1, 2}, {0x13A, 0x148, 1, 2},
    {0x14B, 0x177, 1, 2}, {0x17A, 0x17E, 1, 2}, {0x219, 0x21B, 1, 2}, {0x3AC, 0x3AC, 38, 1}, {0x3AD, 0x3AF, 37, 1},
    {0x3B1, 0x3C1, 32, 1}, {0x3C3, 0x3CB, 32, 1}, {0x3CC, 0x3CC, 64, 1}, {0x3CD, 0x3CE, 63, 1},
    {0x430, 0x44F, 32, 1}, {0x450, 0x45F, 80, 1},
  }
  for _, range in ipairs(ranges) do
    local first, last, below, step = table.unpack(range)
    if code >= first and code <= last and (code - first) % step == 0 then return utf8.char(code - below) end
  end
end
