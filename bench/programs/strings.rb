# Labels, a combat log and word wrapping, for 12,000 frames.

NAMES = %w[goblin slime skeleton dragon wolf].freeze

def wrap(text, width)
  lines = [+""]
  text.split(" ").each do |word|
    lines << +"" if lines.last.size + word.size >= width
    lines.last << word << " "
  end
  lines
end

rng = Lcg.new(8)
sum = 0
12_000.times do |frame|
  hud = format("Score %06d  Time %02d:%02d", frame * 7, frame / 60, frame % 60)
  log = Array.new(8) { "The #{NAMES[rng.int(5)].upcase} takes #{rng.int(500)} damage." }
  lines = wrap(log.join(" "), 40)
  sum += hud.size + lines.size + lines.join("\n").size
end
puts sum
