module LightingHelpers
  # Lights a white floor, and whatever the block draws on it.
  def light_frame(lighting = Lighting.new, camera = test_camera)
    draw_frame do
      camera.use do
        Graphics.draw_rect(-99, -99, 198, 198, :white)
        yield if block_given?
        lighting.draw
      end
    end
  end

  # The red at a point of the world, through test_camera.
  def shine(x, y)
    pixel((400 + x * 24).floor, (300 + y * 24).floor).first
  end

  def lamp(x = 0, y = 0, **options)
    Light.new(Transform2D.new(x: x, y: y), radius: 12, **options)
  end

  def wall(shape = Rect.new(2, -2, 0.5, 4), **options)
    Area.new(Transform2D.new, shape, solid: true, **options)
  end

  # A map of solid tiles whose corner is at x, y.
  def tiles(rows, x, y)
    map = Tilemap.from_rows(Texture.load("sheet.png"), 24, 24, rows, legend: { "#" => 1 })
    Area.new(Transform2D.new(x: x, y: y), map.define_tile(1, solid: true))
    map
  end

  # A white sprite of 4 by 4 units about the origin, all of which has one normal.
  def sloping_sprite(normal)
    image, normals = [:white, normal].map { |color| Canvas.new(96, 96).clear(color) }
    Sprite.new(image, Transform2D.new(z: 1)).center_origin.tap { |sprite| sprite.normal_map = normals }
  end
end
TestCase.include(LightingHelpers)

test "a light is full at its centre, and fades to the ambient colour at its radius" do
  lamp(radius: 8)
  light_frame(Lighting.new(ambient: [0, 0, 100]))
  assert_pixel :white, 400, 300
  levels = [0, 2, 4, 6, 8].map { |x| shine(x, 0) }
  assert_equal levels.uniq.sort.reverse, levels
  assert_pixel [0, 0, 100], 593, 300
end

test "colours add up, and an intensity over 1 brightens" do
  lamp(color: [255, 0, 0], intensity: 2)
  lamp(color: [0, 255, 0], intensity: 0.5)
  light_frame { Graphics.draw_rect(-1, -1, 2, 2, [100, 100, 100]) }
  assert_pixel [200, 50, 0], 400, 300
end

test "the settings of a light and of a lighting read back" do
  light = lamp
  assert_settable light, radius: 3, intensity: 2, cone: 40, softness: 1, shadows: false, enabled: false,
                         color: [1, 2, 3, 255], transform: Transform2D.new(x: 1)
  assert_includes light.inspect, "radius=3"
  lighting = Lighting.new
  assert_equal :solid, lighting.occluders
  assert_settable lighting, ambient: [1, 2, 3, 255], occluders: :wall, wall_depth: 2
  assert_includes lighting.inspect, ":wall"
end

test "wrong settings are refused, and leave no light behind" do
  assert_refused("radius") { Light.new(Transform2D.new) }
  assert_refused("radius") { lamp(radius: -1) }
  assert_refused("softness") { lamp(softness: 2) }
  assert_refused("cone") { lamp(cone: 400) }
  assert_refused("intensity") { lamp(intensty: 1) }
  assert_refused("wall_depth") { Lighting.new(wall_depth: -1) }
  assert_refused { Lighting.new(occluders: 3) }
  light_frame
  assert_equal 0, shine(0, 0)
end

test "a wall has a lit face, and a shadow with a soft edge" do
  light = lamp(intensity: 2)
  wall
  light_frame
  assert shine(2.1, 0) > 200
  assert_equal [0, 0], [shine(2.6, 0), shine(6, 0)]
  edge = -> { (0..20).count { |i| shine(4, 3.5 + i * 0.1).between?(8, shine(-4, 3.5 + i * 0.1) - 8) } }
  soft = edge.call
  light.softness = 0
  step
  assert soft >= 4 && edge.call < soft / 2 + 1
end

test "every kind of shape casts a shadow" do
  lamp
  wall(Circle.new(3, 0, 1))
  wall(Segment.new([-3, -1], [-3, 1]))
  wall(Polygon.new([[-1, 3], [0, 3.5], [1, 3], [0, 5]]))
  wall(Circle.new(0, -6, 1), scale: [1, 0.5])
  light_frame
  assert_equal [0, 0, 0, 0], [shine(4.2, 0), shine(-3.1, 0), shine(0, 5.2), shine(0, -3.7)]
  assert [shine(2.1, 0), shine(-2.7, 0), shine(4, 4)].min > 60
end

test "shadows follow a level that turns and a tile that is dug, in the same frame" do
  lamp
  area = wall
  map = tiles(["#"] * 3, -3, -1.5)
  light_frame
  assert_equal [0, 0], [shine(5, 0), shine(-5, 0)]
  area.transform.rotation = 90
  map.set(0, 1, -1)
  step
  assert_equal 0, shine(0, 5)
  assert [shine(5, 0), shine(-5, 0)].min > 100
end

test "no light leaks between tiles, even those that meet at a corner" do
  light = lamp(intensity: 50)
  tiles(["..##..", ".#..#.", "#....#", "#....#", ".#..#.", "..##.."], -3, -3)
  [[0, 0, 0], [1, 0, 0.5], [0.3, -0.7, 1]].each do |x, y, softness|
    light.transform.position = [x, y]
    light.softness = softness
    light_frame
    assert_equal [0], (0...24).map { |i| shine(*Vec2.new(3.6, 0).rotated(i * 15)) }.uniq
  end
end

test "wall_depth says how far a thick wall is lit" do
  lamp
  wall(Rect.new(2, -9, 6, 18))
  light_frame
  assert_equal 0, shine(3, 0)
  light_frame(Lighting.new(wall_depth: 3))
  assert shine(3, 0) > 100
end

test "occluders are the solid areas, those with a tag, or none" do
  light = lamp
  wall
  wall(Rect.new(-3, -2, 1, 4), solid: false, tags: [:curtain])
  wall(Rect.new(-1, 3, 2, 1), one_way: true)
  lit = lambda do |occluders|
    light_frame(Lighting.new(occluders: occluders))
    [shine(5, 0), shine(-5, 0), shine(0, 5)].map { |level| level > 0 }
  end
  assert_equal [false, true, true], lit.call(:solid)
  assert_equal [true, false, true], lit.call(:curtain)
  assert_equal [true, true, true], lit.call(nil)
  light.shadows = false
  assert_equal [true, true, true], lit.call(:solid)
end

test "a light is not shaded by what carries it or what it is inside" do
  hero = Transform2D.new
  Area.new(hero, Rect.new(0, 0, 1, 1), solid: true)
  Light.new(Transform2D.new(parent: hero), radius: 12)
  wall(Circle.new(0.2, 0, 1))
  light_frame
  assert_near shine(-3, -3), shine(3, 3), 6
  assert shine(3, 3) > 100
end

test "a light in a wall's tile shines out, and one on its face does not shine through" do
  tiles(["#" * 10] * 2, -5, -2)
  light = lamp(0.5, -0.5)
  [[0.5, -0.5], [0, -0.5], [0, 0], [0.5, 0]].each do |place|
    light.transform.position = place
    light_frame
    assert shine(0.5, 3) > 100, place.inspect
    assert_equal 0, shine(0.5, -3)
  end
end

test "a cone points along its transform, and a scale widens a light" do
  light = lamp(cone: 60, radius: 4)
  light.transform.rotation = 90
  light.transform.scale = [2, 2]
  light_frame
  assert shine(0, 5) > 30
  assert_equal [0, 0], [shine(3, 3), shine(0, -2)]
end

test "it lights what came before at any z, and nothing that comes after" do
  lighting = Lighting.new
  camera = test_camera
  draw_frame do
    camera.use do
      Graphics.draw_rect(0, 0, 2, 2, :red, z: 50)
      Graphics.blend(:add) { lighting.draw }
      Graphics.draw_rect(1, 0, 2, 2, :red, z: -50)
    end
  end
  assert_equal [0, 255], [shine(0.5, 1), shine(1.5, 1)]
end

test "it follows a camera that turns and zooms, and a virtual resolution" do
  lamp
  wall
  Window.set_virtual_resolution(400, 300)
  light_frame(Lighting.new, Camera.new(view_height: 25, zoom: 2, rotation: 90))
  assert_equal 0, pixel(400, 500).first
  assert pixel(400, 100).first > 100
end

test "each half of a split screen, and a canvas, has its own view" do
  lamp(radius: 3)
  lighting = Lighting.new
  canvas = Canvas.new(80, 60)
  view = lambda do |**options|
    Camera.new(view_height: 25, **options).use do
      Graphics.draw_rect(-99, -99, 198, 198, :white)
      lighting.draw
    end
  end
  draw_frame do
    Graphics.clip(0, 0, 400, 600) { view.call(offset: [200, 300]) }
    Graphics.clip(400, 0, 400, 600) { view.call(offset: [600, 300], target: [0, 5]) }
    canvas.draw_to { view.call }
    canvas.draw(0, 0)
  end
  [[200, 300], [600, 180], [40, 30]].each { |place| assert_pixel :white, *place, 12 }
  [[200, 180], [600, 300], [10, 30]].each { |place| assert_pixel :black, *place }
end

test "more lights than one page of shadow maps holds each keep their own" do
  wall(Rect.new(2, -20, 0.5, 40))
  40.times { lamp(1, -8, radius: 2) }
  lamp(4, 0, radius: 5)
  light_frame
  assert_equal [0, 0], [shine(2.7, -8), shine(1.5, 0)]
  assert shine(5.5, 0) > 100
end

test "a light ends with its owner, and can be switched off" do
  light = lamp
  light.enabled = false
  light_frame
  assert_equal 0, shine(0, 0)
  light.enabled = true
  assert light.persist.active?
  refute light.destroy.active?
  owner = Object.new
  owner.instance_eval { Light.new(Transform2D.new, radius: 5) }
  GC.start
  step
  assert shine(0, 0) > 250
  GMR.destroy(owner)
  step
  assert_equal 0, shine(0, 0)
end

test "a scene under a menu keeps its lights and shadows, until it unloads" do
  camera = test_camera
  cave = Class.new(Scene) do
    define_method(:init) do
      Light.new(Transform2D.new, radius: 12)
      Area.new(Transform2D.new, Rect.new(2, -2, 1, 4), solid: true)
    end
    define_method(:draw) do
      Graphics.clear(:white)
      camera.use { Lighting.new.draw }
    end
  end
  SceneManager.load(cave.new)
  step
  SceneManager.push(Class.new(Scene) { transparent }.new)
  step 2
  assert_equal 0, shine(5, 0)
  assert shine(-5, 0) > 100
  SceneManager.load(Scene.new)
  light_frame
  assert_equal 0, shine(0, 0)
end

test "a normal map turns a sprite to or from a light, as the sprite flips and turns" do
  lamp(5, 0)
  light_frame
  flat = shine(0, 0)
  sprite = sloping_sprite([218, 128, 218])
  assert_same sprite.normal_map, sprite.dup.normal_map
  light_frame { sprite.draw }
  assert shine(0, 0) > flat + 50
  sprite.flip_x = true
  step
  assert_equal 0, shine(0, 0)
  sprite.transform.rotation = 180
  step
  assert shine(0, 0) > flat + 50
end

test "green is up in a normal map, and what covers it is flat" do
  lamp(0, -5)
  light_frame
  flat = shine(1, 0)
  sprite = sloping_sprite([128, 218, 218])
  light_frame do
    Graphics.draw_rect(0, -2, 2, 4, :white, z: 2)
    sprite.draw
  end
  assert_near flat, shine(1, 0), 5
  assert shine(-1, 0) > flat + 50
end

test "a masked draw gives its normals only inside the mask" do
  lamp(0, -5)
  light_frame
  flat = shine(1, 0)
  sprite = sloping_sprite([128, 218, 218])
  left = -> { Graphics.draw_rect(-2, -2, 2, 4, :white) }
  light_frame { Graphics.mask(left) { sprite.draw } }
  assert_near flat, shine(1, 0), 5
  assert shine(-1, 0) > flat + 50

  light_frame do
    sprite.draw
    Graphics.mask(left) { Graphics.draw_rect(-2, -2, 4, 4, :white, z: 2) }
  end
  assert_near flat, shine(-1, 0), 5
  assert shine(1, 0) > flat + 50
end

test "lighting is drawn up to a limit in one frame" do
  lighting = Lighting.new
  canvas = Canvas.new(4, 4)
  assert_refused("limit of 100") { canvas.draw_to { 101.times { lighting.draw } } }
end

test "a transition keeps the old scene's light while the new one has its own" do
  light = lamp(-5, 0, radius: 3)
  light_frame
  light.transform.x = 5
  SceneManager.load(Scene.new, transition: :fade, duration: 100)
  step 2
  assert shine(-5, 0) > 240
  assert shine(5, 0) < 10
end

test "the screen shader gets the lit picture, and a shader block leaves the light alone" do
  lamp(radius: 3)
  half_red = Shader.load("shaders/flash.frag", color: [1, 0, 0], amount: 0.5)
  camera = test_camera
  Graphics.screen_shader = half_red
  draw_frame do
    Graphics.clear(:white)
    camera.use { half_red.use { Lighting.new.draw } }
  end
  assert_pixel [255, 128, 128], 400, 300
  assert_pixel [128, 0, 0], 600, 300
end

test "a light works far from the origin, with no camera, and at any radius" do
  light = lamp(1e9, 0)
  Area.new(light.transform.dup, Rect.new(2, -2, 1, 4), solid: true)
  camera = test_camera
  camera.target = [1e9, 0]
  [12, 200].each do |radius|
    light.radius = radius
    light_frame(Lighting.new, camera) { Graphics.clear(:white) }
    assert_equal 0, shine(5, 0)
    assert [shine(-5, 0), shine(1, 0)].min > 100
  end
  [0, 1e-300, 1e300].each do |radius|
    light.radius = radius
    step
  end
  lamp(100, 100, radius: 50)
  light.destroy
  draw_frame do
    Graphics.clear(:white)
    Lighting.new.draw
  end
  assert_pixel :white, 100, 100
  assert_pixel :black, 151, 100
end
