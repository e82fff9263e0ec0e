local spots, letters, frame = {}, 0, 0

function setup()
  -- Its lines are 16 pixels high, as gmr's are.
  love.graphics.setFont(love.graphics.newFont(13))
  for i = 1, COUNT do spots[i] = { math.floor(random() * 700), math.floor(random() * 580) } end
end

function step() frame = frame + 1 end

function render()
  for i, spot in ipairs(spots) do
    local label = "Score " .. (i - 1 + frame)
    letters = letters + #label
    love.graphics.print(label, spot[1], spot[2])
  end
end

function checksum() return letters end
