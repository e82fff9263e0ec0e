module Saved
  Stats = Struct.new(:hp, :mana)

  class Item
    include Serializable
    serializable { field :name, default: "stone" }
  end

  class Sword < Item
    serializable { field :damage, default: 3 }
  end

  class Hero
    include Serializable
    attr_reader :greeting

    serializable do
      field :name, default: "Zoë"
      field :mood, default: :calm
      field :items, default: []
      field :home, type: Vec2
      field :transform, type: :transform2d
      field :hand, type: Item
      field :stats, type: Stats
      field :seen, type: Set, default: -> { Set[1] }
      field :extra
    end

    def initialize
      @greeting = "new"
    end

    def _after_deserialize
      @greeting = "welcome back, #{name}"
    end
  end
end

test "Serializable gives its fields, an ancestor's first, as data and as JSON" do
  sword = Saved::Sword.new
  sword.damage = 9
  assert_equal({ "name" => "stone", "damage" => 9 }, sword.serialize)
  assert_equal '{"name":"stone","damage":9}', sword.to_json
  assert_equal JSON.stringify(sword, true), sword.to_json(true)
  assert_equal({ "name" => "stone" }, Saved::Item.new.serialize)
end

test "Serializable values and objects travel by _type" do
  hero = Saved::Hero.new
  hero.mood = :cross
  hero.items = [Saved::Item.new, Saved::Sword.new]
  hero.transform = Transform2D.new(x: 0.1, rotation: 30)
  hero.stats = Saved::Stats.new(5, 6)
  hero.seen = Set[2, 3]
  hero.extra = { places: [Vec2.new(1, 2), Vec3.new(1, 2, 3), Rect.new(1, 2, 3, 4)] }
  back = Saved::Hero.from_json(hero.to_json)
  assert_equal [:cross, hero.stats, hero.seen], [back.mood, back.stats, back.seen]
  assert_equal [Saved::Item, Saved::Sword], back.items.map(&:class)
  assert_equal hero.transform.to_h, back.transform.to_h
  assert_equal({ "places" => hero.extra[:places] }, back.extra)
  assert_equal "welcome back, Zoë", back.greeting
end

test "Serializable fills missing fields with unshared defaults, and ignores unknown ones" do
  first = Saved::Hero.deserialize(name: nil, removed: 1)
  first.items << 1
  second = Saved::Hero.deserialize({})
  assert_nil first.name
  assert_equal ["Zoë", [], Set[1]], [second.name, second.items, second.seen]
end

test "Serializable uses a field's type where the data has none, and checks it" do
  hero = Saved::Hero.from_json('{"home": {"x": 1, "y": 2}, "hand": {"name": "cup"}}')
  assert_equal [Vec2.new(1, 2), "cup"], [hero.home, hero.hand.name]
  assert_refused("Hero#home", "Vec2") { Saved::Hero.deserialize("home" => "here") }
  assert_refused("Hash") { Saved::Hero.from_json("[]") }
  assert_refused(":vec2") { Class.new(Saved::Item) { serializable { field :a, type: :vec } } }
end

test "Serializable data cannot name any other class" do
  ["Object", "Kernel", "no such", "Saved::Gone", ""].each do |name|
    assert_refused("_type") { Saved::Hero.deserialize("extra" => { "_type" => name }) }
  end
  assert_equal Saved::Sword, Saved::Item.deserialize("_type" => "Saved::Sword").class
  assert_equal Saved::Item, Saved::Item.deserialize("_type" => "Saved::Hero").class
end

test "Serializable refuses what would not come back" do
  hero = Saved::Hero.new
  hero.extra = [hero]
  assert_refused("itself") { hero.serialize }
  hero.extra = Object.new
  assert_refused("Hero#extra") { hero.serialize }
  hero.extra = { _type: "goblin" }
  assert_refused("_type") { hero.serialize }
  hero.extra = (1..300).reduce([]) { |inner, _| [inner] }
  assert_refused("limit") { hero.serialize }
end

test "Serializable brings Symbols back where the default has them" do
  type = Class.new(Saved::Item) do
    serializable do
      field :stats, default: { hp: 3, worn: { head: :cap } }
      field :spells, default: [:heal]
      field :notes, default: {}
    end
  end
  saved = type.deserialize({})
  saved.stats[:title] = "sir"
  saved.spells << :burn
  saved.notes["a"] = "b"
  back = type.from_json(saved.to_json)
  assert_equal [{ hp: 3, worn: { head: :cap }, title: "sir" }, %i[heal burn], { "a" => "b" }],
               [back.stats, back.spells, back.notes]
end

test "Symbols and Integer keys come back wherever the default shows them" do
  spot = Struct.new(:kind, :name)
  values = { seen: Set[:cave], log: [{ kind: :end, text: "Hi" }], mood: :cross, slots: { 2 => { kind: :bow } },
             pair: [:key, "Key"], spot: spot.new(:inn, "Inn"),
             names: { "7" => "seven" }, hero: { mood: :sad, name: "Al" } }
  quest = Class.new do
    include Serializable
    serializable do
      field :seen, type: Set, default: Set[:intro]
      field :log, default: [{ kind: :start }]
      field :mood, default: -> { :calm }
      field :slots, default: { 1 => { kind: :sword } }
      field :pair, default: [:a, "b"]
      field :spot, type: spot, default: spot.new(:home, "Home")
      field :names, default: { "1" => "one" }
      field :hero, default: { mood: :calm }
    end
  end
  saved = quest.new
  values.each { |name, value| saved.send(:"#{name}=", value) }
  loaded = quest.from_json(saved.to_json)
  assert_equal values, values.keys.to_h { |name| [name, loaded.send(name)] }
  saved.slots = { 1 => nil, "1" => nil }
  assert_refused("two keys") { saved.to_json }
end
