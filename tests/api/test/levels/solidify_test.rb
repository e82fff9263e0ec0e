# Where a ray from above first meets something solid.
def surface_at(x, top = -1)
  Area.raycast([x, top], [x, 20])&.point&.y
end

test "solidify makes tiles, their shapes and marked objects solid" do
  Level.load("maps/room.tmx").solidify
  assert_near 3, surface_at(0.5)
  assert_near 2.75, surface_at(4.25)
  assert_near 2.25, surface_at(5.25)
  assert_near 3, surface_at(6.5)
  assert_near 1, surface_at(7.75)
end

test "a body lands on a level's one-way platform" do
  Level.load("maps/room.tmx").solidify
  Physics.gravity = [0, 60]
  box = Transform2D.new(x: 3.25, y: 2.5)
  body = Body.new(Area.new(box, Rect.new(0, -0.5, 0.5, 0.5)), velocity: [0, -15])
  step(30)
  assert body.grounded?
  assert_in_delta 1, box.y, 0.01
end

test "a level's collision follows its transform and its edits" do
  level = Level.load("maps/room.tmx")
  level.solidify
  level.transform.y = 10
  assert_near 13, surface_at(0.5)
  level.layer("Ground").set(0, 3, -1)
  assert_nil surface_at(0.5)
end

test "solidify with names takes all of those layers, and replaces earlier areas" do
  level = Level.load("maps/room.tmx")
  level.solidify
  areas = level.solidify("Front", tags: [:wall])
  assert_equal areas, Area.at([1.5, 0.5], tag: :wall)
  assert_nil surface_at(0.5)
  level.solidify
  assert_near 3, surface_at(1.5)
end

test "a level's areas end with their scene, unless they persist" do
  scene = Class.new(Scene) do
    def init
      Level.load("maps/room.tmx").solidify.find { |area| area.shape.is_a?(Rect) }.persist
    end
  end
  SceneManager.load(scene.new).load(Scene.new)
  assert_nil surface_at(0.5)
  assert_near 1, surface_at(7.75)
end

test "a level's areas end with their owner" do
  Level.load("maps/world.ldtk").solidify
  assert_near 2, surface_at(2.5)
  GMR.destroy(self)
  assert_nil surface_at(2.5)
end

test "solidify warns when it finds nothing solid" do
  assert_includes capture_output { Level.load("maps/world.ldtk", "Cave").solidify }, "nothing"
end

test "an object's shape fits its transform" do
  pond = Level.load("maps/room.tmx").object("pond")
  area = Area.new(pond.transform, pond.shape)
  assert area.contains?(pond.center)
  refute area.contains?([5.05, 0.05])
end
