# The game itself: the hero in one place.
class World < Scene
  input_context :walking

  TALKING_RANGE = 2.4

  attr_reader :adventure, :place, :hero, :camera, :touch_controls

  def initialize(adventure, note = nil)
    super()
    @adventure = adventure
    @first_note = note
  end

  def init
    cave = adventure.place == :cave
    @place = (cave ? Cave : Village).new(adventure)
    @hero = place.add(Hero.new(adventure.position))
    @hud = Hud.new(self)
    @camera = Camera.new(target: hero.position, bounds: place.bounds)
    watch(hero)
    hero.light_torch if cave
    Audio.listener = hero.transform
    Audio.bus(:sound).reverb = cave ? 0.35 : 0
    Music.load("sounds/#{adventure.place}.ogg", loop: true).play(crossfade: 1)
    @touch_controls = Input.touch_controls(stick: %i[left right up down], buttons: { act: "A" })
    Input.on(:act) { act }
    Input.on(:journal) { open_journal }
    note(@first_note) if @first_note
    direct(:opening) unless adventure.done?("theft")
  end

  def update(_dt)
    hero.walk(directing? ? Vec2.new : heading)
    place.figures.dup.each { |figure| figure.update(self) }
    return faint if adventure.hearts <= 0

    way_out = place.exit_at(hero.position)
    travel(*way_out) if way_out
  end

  def draw
    camera.view_height = Look.view_height
    camera.use { place.draw }
    @hud.draw
  end

  # Plays a part of the Story, while the player watches.
  def direct(part)
    @story = Sequence.start { |s| Story.new(self, s).public_send(part) }
  end

  def directing?
    @story&.active?
  end

  def watch(figure)
    camera.follow(figure, smoothing: 0.9)
  end

  def note(key, **values)
    @hud.show(I18n.t("notes.#{key}", **values))
  end

  def listener
    return if directing? || adventure.place == :cave

    place.people.find { |person| person.position.distance_to(hero.position) < TALKING_RANGE }
  end

  def open_journal
    return if directing?

    adventure.position = hero.position
    SceneManager.push(Journal.new(adventure, Graphics.capture))
  end
  alias on_focus_lost open_journal

  # Whether there was room in the bag.
  def receive(item)
    taken = adventure.take(item)
    taken ? note(:found, item: I18n.t("items.#{item}")) : note(:full)
    Look.sound(:found).play if taken
    taken
  end

  def pick_up(pickup)
    return unless receive(pickup.item)

    adventure.deeds << pickup.deed
    place.remove(pickup)
    direct(:ember) if pickup.item == "ember"
  end

  def defeat(enemy)
    place.remove(enemy)
    return adventure.slimes += 1 if enemy.kind == :slime

    adventure.deeds << "moth"
    place.drop_ember(enemy.position)
  end

  def hurt
    return unless hero.hit

    adventure.hearts -= 1
    camera.shake(strength: 0.15, duration: 0.25)
  end

  private

  # The keys or a stick, or else towards a held mouse button or finger.
  def heading
    pointer = Input.mouse_world_position - hero.position
    Input.mouse_down? && pointer.length > 0.4 ? pointer.normalized : Input.vector(:left, :right, :up, :down)
  end

  def act
    return if directing?

    if (person = listener)
      person.face(hero.position - person.position)
      hero.face(person.position - hero.position)
      direct(person.name)
    else
      adventure.armed? ? hero.strike : note(:unarmed)
    end
  end

  def faint
    adventure.hearts = Adventure::HEARTS
    travel(:village, Village::HEARTH + [0, 1.6], :fainted)
  end

  def travel(place, position, note = nil)
    adventure.place = place
    adventure.position = position
    SceneManager.load(World.new(adventure, note), transition: :circle, color: Look::NIGHT, duration: 0.7)
  end
end
