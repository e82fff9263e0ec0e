# Layout is kept from frame to frame, so this compares it with that of a scene which has no past.
class RandomScreen < Scene
  CONTAINERS = %i[column row panel stack grid scroll list].freeze
  WIDGETS = %i[label button toggle slider field bar].freeze
  CHOICES = { width: [40, 150, "50%"], height: [30, 90], grow: [1, 2], margin: [3], size: [12, 30],
              align: %i[center end], anchor: %i[center bottom_right], disabled: [true], drag: [1] }.freeze
  Part = Struct.new(:id, :kind, :options, :text, :children)

  def self.part(random, id)
    kind = (random.rand(2) == 0 ? CONTAINERS : WIDGETS).sample(random: random)
    options = CHOICES.select { random.rand(7) == 0 }.transform_values { |values| values.sample(random: random) }
    Part.new(id, kind, options, "word " * random.rand(1..6), [])
  end

  def initialize(roots)
    super()
    @roots = roots
  end

  def draw
    UI.draw { |ui| @roots.each { |part| declare(ui, part) } }
  end

  def declare(ui, part)
    options = part.options.merge(id: part.id)
    case part.kind
    when :list then ui.scroll(count: 1, row_height: 50, **options) { part.children.each { |child| declare(ui, child) } }
    when *CONTAINERS
      options[:columns] = 2 if part.kind == :grid
      ui.send(part.kind, **options) { part.children.each { |child| declare(ui, child) } }
    when :bar then ui.bar(0.5, **options)
    when :toggle, :slider then ui.send(part.kind, part.text, 1, **options) {}
    else ui.send(part.kind, part.text, **options)
    end
  end
end

def random_tree(random, parts)
  roots = []
  parts.each { |part| part.children.clear }
  parts.each_with_index do |part, i|
    parents = parts.first(i).select { |other| RandomScreen::CONTAINERS.include?(other.kind) }
    (parents.last(3).sample(random: random)&.children || roots) << part
  end
  roots
end

# Changes one part, or else where they all are.
def change(random, parts, roots)
  return roots.replace(random_tree(random, parts.shuffle!(random: random))) if random.rand(4) == 0

  part = parts.sample(random: random)
  other = RandomScreen.part(random, part.id)
  random.rand(2) == 0 ? part.options = other.options : part.text = other.text
end

test "a layout that has changed is the same as a new one" do
  random = Random.new(14)
  6.times do |round|
    parts = Array.new(12) { |id| RandomScreen.part(random, id) }
    roots = random_tree(random, parts)
    rects = -> { parts.flat_map { |part| UI.find(part.id).rect.to_a } }
    SceneManager.load(RandomScreen.new(roots))
    8.times do |turn|
      change(random, parts, roots)
      step
      kept = rects.call
      SceneManager.push(RandomScreen.new(roots))
      step
      assert kept.zip(rects.call).all? { |a, b| (a - b).abs < 0.01 }, "round #{round}, turn #{turn}"
      SceneManager.pop
    end
  end
end

test "under any input and any change, the focus is on a widget that is shown and enabled" do
  random = Random.new(15)
  parts = Array.new(14) { |id| RandomScreen.part(random, id) }
  SceneManager.load(RandomScreen.new(roots = random_tree(random, parts)))
  step
  120.times do
    at = middle_of(parts.sample(random: random).id)
    key = %w[up down left right tab enter backspace end escape].sample(random: random)
    button = %w[a b x y dpad_up dpad_down dpad_right].sample(random: random)
    events = ["mouse_move #{at}", "mouse_down left", "mouse_up left", "mouse_wheel -1", "touch_down 0 #{at}",
              "touch_move 0 #{at}", "touch_up 0", "key_down #{key}, key_up #{key}", "text a",
              "pad_down #{button}, pad_up #{button}"]
    change(random, parts, roots) if random.rand(3) == 0
    play_input Array.new(5) { events.sample(random: random) }.join(", ")
    refute UI.focus && UI.find(UI.focus).disabled?
  end
end

test "a tree that a Fiber leaves open past the end of the frame is dropped" do
  fiber = Fiber.new { UI.draw { Fiber.yield } }
  draw_frame do
    UI.draw { |ui| ui.label "Whole" }
    fiber.resume
  end
  assert_equal "Whole", UI.find("Whole").text
end
