-- Stencilled shadows from the tiles near each light, in a light map of the same size as gmr's.
-- Their edges are hard, which is less work than gmr does.
local TILE, RADIUS = 20, 5
local solid, lamps, time, corners = {}, {}, 0, {}
local tiles, glow, map, shadows

function setup()
  local sheet = love.graphics.newImage("sheet.png")
  local quad = love.graphics.newQuad(24, 0, 24, 24, sheet)
  tiles = love.graphics.newSpriteBatch(sheet, 1200, "static")
  for i = 0, 1199 do
    solid[i] = random() < 0.1
    if solid[i] then tiles:add(quad, i % 40 * TILE, math.floor(i / 40) * TILE, 0, TILE / 24) end
  end
  for i = 1, COUNT do
    lamps[i] = { color = { random() * 0.6, random() * 0.6, random() * 0.6 } }
    lamps[i].home_x, lamps[i].home_y, lamps[i].phase = random() * 40, random() * 30, random() * 6
  end
  local pixels = love.image.newImageData(128, 128)
  pixels:mapPixel(function(x, y)
    local squared = ((x - 63.5) ^ 2 + (y - 63.5) ^ 2) / 64 ^ 2
    local shine = math.max(1 - squared, 0) ^ 2 / (1 + 2 * squared)
    return shine, shine, shine, 1
  end)
  glow = love.graphics.newImage(pixels)
  map = love.graphics.newCanvas(400, 300)
  map:setFilter("linear")
  for i = 1, 2400 do corners[i] = { 0, 0 } end
  shadows = love.graphics.newMesh({ { "VertexPosition", "float", 2 } }, #corners, "triangles", "stream")
end

function step(dt)
  time = time + dt
  for _, lamp in ipairs(lamps) do
    lamp.x, lamp.y = lamp.home_x + math.cos(time + lamp.phase), lamp.home_y + math.sin(time + lamp.phase)
  end
end

local count
local function corner(x, y)
  count = count + 1
  corners[count][1], corners[count][2] = x, y
end

local function extrude(lamp, ax, ay, bx, by)
  local cx, cy = ax + (ax - lamp.x) * 20, ay + (ay - lamp.y) * 20
  corner(ax, ay) corner(bx, by) corner(cx, cy)
  corner(bx, by) corner(bx + (bx - lamp.x) * 20, by + (by - lamp.y) * 20) corner(cx, cy)
end

-- Only the far sides of a tile cast, so that the tile itself is lit.
local function cast(lamp)
  count = 0
  local own = math.floor(lamp.y) * 40 + math.floor(lamp.x)
  for y = math.max(math.floor(lamp.y - RADIUS), 0), math.min(lamp.y + RADIUS, 29) do
    for x = math.max(math.floor(lamp.x - RADIUS), 0), math.min(lamp.x + RADIUS, 39) do
      if solid[y * 40 + x] and y * 40 + x ~= own then
        if lamp.x > x then extrude(lamp, x, y, x, y + 1) end
        if lamp.x < x + 1 then extrude(lamp, x + 1, y, x + 1, y + 1) end
        if lamp.y > y then extrude(lamp, x, y, x + 1, y) end
        if lamp.y < y + 1 then extrude(lamp, x, y + 1, x + 1, y + 1) end
      end
    end
  end
  if count == 0 then return end
  shadows:setVertices(corners, 1, count)
  shadows:setDrawRange(1, count)
  love.graphics.draw(shadows)
end

function render()
  local g, scale = love.graphics, TILE / 2
  g.setCanvas({ map, stencil = true })
  g.clear(20 / 255, 20 / 255, 30 / 255)
  g.push("all")
  g.scale(scale)
  g.setBlendMode("add", "premultiplied")
  -- Each light has a stencil value of its own, which spares a clear for each.
  for i, lamp in ipairs(lamps) do
    local value = (i - 1) % 255 + 1
    if value == 1 and i > 1 then
      g.setScissor()
      g.clear(false, true, false)
    end
    g.setScissor((lamp.x - RADIUS) * scale, (lamp.y - RADIUS) * scale, RADIUS * 2 * scale + 1, RADIUS * 2 * scale + 1)
    g.stencil(function() cast(lamp) end, "replace", value, true)
    g.setStencilTest("notequal", value)
    g.setColor(lamp.color)
    g.draw(glow, lamp.x - RADIUS, lamp.y - RADIUS, 0, RADIUS / 64)
  end
  g.pop()
  g.setCanvas()
  g.clear(200 / 255, 200 / 255, 200 / 255)
  g.draw(tiles)
  g.setBlendMode("multiply", "premultiplied")
  g.draw(map, 0, 0, 0, 2)
  g.setBlendMode("alpha")
end

function checksum()
  local sum = 0
  for _, lamp in ipairs(lamps) do sum = sum + lamp.x + lamp.y end
  return sum
end
