local points, tweens = {}, {}

local function in_out_quad(t) return t < 0.5 and 2 * t * t or 1 - (2 - 2 * t) ^ 2 / 2 end

local function glide(i)
  tweens[i] = { object = points[i], key = "x", from = points[i].x, to = random() * 800,
    duration = 0.5 + random(), time = 0, ease = in_out_quad, on_complete = function() glide(i) end }
end

function setup()
  for i = 1, COUNT do points[i] = { x = random() * 800 } end
  for i = 1, COUNT do glide(i) end
end

function step(dt)
  for _, tween in ipairs(tweens) do
    tween.time = tween.time + dt
    local t = math.min(tween.time / tween.duration, 1)
    tween.object[tween.key] = tween.from + (tween.to - tween.from) * tween.ease(t)
    if t == 1 then tween.on_complete() end
  end
end

function render() end

function checksum()
  local sum = 0
  for _, point in ipairs(points) do sum = sum + point.x end
  return sum / COUNT
end
