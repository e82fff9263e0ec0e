local system

function setup()
  system = love.graphics.newParticleSystem(love.graphics.newImage("red.png"), COUNT * 2)
  system:setPosition(400, 300)
  system:setSizes(2 / 24)
  system:setEmissionRate(COUNT * 2)
  system:setParticleLifetime(0.5)
  system:setSpread(2 * math.pi)
  system:setSpeed(50, 500)
  system:setLinearAcceleration(0, 300, 0, 300)
  system:setColors(1, 1, 1, 1, 1, 1, 1, 0)
end

function step(dt) system:update(dt) end
function render() love.graphics.draw(system) end
function checksum() return system:getCount() end
