function exports.ask() return self.askNumber("How many?") end
