class SavedHero
  include Serializable

  serializable { field :place, type: Vec2, default: Vec2.new }
end

test "a slot keeps a copy of an object, and a small picture" do
  slot = SaveSlot.new(1, SavedHero)
  assert_equal [1, true, false, nil, nil], [slot.name, slot.empty?, slot.damaged?, slot.data, slot.thumbnail]
  hero = SavedHero.deserialize({ place: Vec2.new(1, 2) })
  slot.save(hero, picture: Image.new(800, 450, :red))
  hero.place = Vec2.new(9, 9)
  [slot, SaveSlot.new("1", SavedHero)].each do |it|
    assert_equal [false, Vec2.new(1, 2)], [it.empty?, it.data.place]
    assert_equal Image.new(192, 108, :red), it.thumbnail.to_image
  end
  assert_equal Image.new(8, 1, :blue), slot.save(hero, picture: Image.new(99, 2, :blue), width: 8).thumbnail.to_image
  assert_equal nil, slot.save(hero).thumbnail
  assert slot.delete.empty?
  assert_empty File.list_files("saves")
end

test "a damaged slot says why and is left alone, and a damaged picture costs only itself" do
  ["{", "", "[1]", '{"place": "north"}'].each do |content|
    File.write_text("saves/auto.json", content)
    slot = SaveSlot.new(:auto, SavedHero)
    assert_equal [true, false, nil], [slot.damaged?, slot.empty?, slot.data], content
    assert slot.error.is_a?(StandardError)
    assert_equal content, File.read_text("saves/auto.json")
  end
  refute SaveSlot.new(:auto, SavedHero).save(SavedHero.new).damaged?
  SaveSlot.new(:auto).save({ level: 3 })
  File.write_text("saves/auto.png", "no picture")
  assert_equal [{ "level" => 3 }, nil], [SaveSlot.new(:auto).data, SaveSlot.new(:auto).thumbnail]
end

test "a save that is refused keeps the old game and its picture" do
  slot = SaveSlot.new(2).save([1], picture: Image.new(192, 2, :red))
  assert_raises(StandardError) { slot.save([Float::NAN], picture: Image.new(4, 4)) }
  assert_refused("Image") { slot.save([2], picture: "shot.png") }
  assert_raises(ArgumentError) { slot.save([2], picture: Image.new(4, 4), width: 0) }
  assert_refused("SavedHero") { SaveSlot.new(2, SavedHero).save([2]) }
  assert_refused("slash") { SaveSlot.new("../2") }
  assert_refused("Serializable") { SaveSlot.new(2, Hash) }
  assert_equal [[1], Image.new(192, 2, :red)], [SaveSlot.new(2).data, SaveSlot.new(2).thumbnail.to_image]
end
