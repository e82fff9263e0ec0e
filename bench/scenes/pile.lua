-- The same Box2D solver, with the same iterations. Unlike gmr, it copies no result out of Box2D.
local SPACING = 1.2
local physics, crates, world = love.physics, {}

local function add_box(kind, x, y, w, h)
  local body = physics.newBody(world, x + w / 2, y + h / 2, kind)
  physics.newFixture(body, physics.newRectangleShape(w, h), 1):setFriction(0.3)
  return body
end

function setup()
  physics.setMeter(1)
  world = physics.newWorld(0, 10, true)
  local per_row = math.floor(math.sqrt(4 * COUNT))
  local width = per_row * SPACING
  add_box("static", -2, 0, width + 4, 1)
  add_box("static", -2, -100, 1, 100)
  add_box("static", width + 1, -100, 1, 100)
  for i = 0, COUNT - 1 do
    local row, column = math.floor(i / per_row), i % per_row
    table.insert(crates, add_box("dynamic", column * SPACING + random() * 0.15 - 0.5, -1.05 - row * 1.05, 1, 1))
  end
end

function step(dt) world:update(dt, 8, 3) end
function render() end

function checksum()
  local height = 0
  for _, crate in ipairs(crates) do height = height - crate:getY() end
  return height / COUNT
end
