test "a sheet's tags play with their durations, directions and repeats" do
  hero = Animator.load("sheets/hero.json", Transform2D.new)
  assert_equal [:idle, :back, :sway, :nod, "café".to_sym], hero.names
  Time.scale = 3
  film = ->(name, count) { hero.play(name) && Array.new(count) { hero[name].frame.tap { step } } }
  assert_equal [0, 0, 1, 1, 1, 1, 2, 0], film.call(:idle, 8)
  assert_equal [2, 1, 1, 1, 1, 0, 0, 0], film.call(:back, 8)
  assert hero[:back].complete?
  assert_equal [0, 1, 2, 1, 0, 1], film.call(:sway, 14).chunk(&:itself).map(&:first)
  assert_equal [2, 1, 0, 1, 2, 1, 0], film.call(:nod, 21).chunk(&:itself).map(&:first)
  assert hero[:nod].complete?
end

test "a trimmed frame is drawn where it was on the canvas, flipped or not" do
  hero = Animator.load("sheets/hero.json", Transform2D.new).play("café")
  on_draw { hero.sprite.draw }
  lit = ->(*points) { step.then { points.map { |x, y| pixel(x, y) != [0, 0, 0, 255] } } }
  assert_equal [false, true, true, false], lit.call([1, 4], [2, 4], [9, 9], [10, 9])
  hero.sprite.flip_x = true
  assert_equal [false, true, true, false], lit.call([13, 4], [14, 4], [21, 9], [22, 9])
end

test "a clip added to a sheet uses its frames" do
  hero = Animator.load("sheets/hero.json", Transform2D.new)
  assert_equal Rect.new(0, 0, 24, 24), hero.sprite.source_rect
  assert_near 8, hero.add(:mix, frames: [2, 1]).play(:mix)[:mix].fps
  assert_equal Rect.new(48, 0, 24, 24), hero.sprite.source_rect
  assert_refused("4", "outside") { hero.add(:far, frames: 3..4) }
  assert_refused("hreo.json", "hero.json") { Animator.load("sheets/hreo.json", Transform2D.new) }
end

test "an Aseprite file's tags play with their durations, directions and repeats" do
  slime = Animator.load("sheets/slime.aseprite", Transform2D.new)
  assert_equal [%i[hop melt], 4, 2], [slime.names, slime.sprite.width, slime.sprite.height]
  Time.scale = 6
  film = ->(name, count) { slime.play(name) && Array.new(count) { slime[name].frame.tap { step } } }
  assert_equal [0, 1, 1, 2, 1, 1, 0], film.call(:hop, 7)
  assert_equal [2, 1, 1, 1], film.call(:melt, 4)
  assert slime[:melt].complete?
  assert_equal slime.sprite.texture, Animator.load("sheets/slime.aseprite", Transform2D.new).sprite.texture
end

test "an Aseprite file's frames have their layers merged, and its image is the first" do
  slime = Animator.load("sheets/slime.aseprite", Transform2D.new)
  on_draw { slime.sprite.draw }
  row = ->(frame) { slime.show(frame) && step.then { [0, 1, 3].map { |x| pixel(x, 0).first(3) } } }
  assert_equal [[0, 255, 0], [0, 0, 0], [0, 0, 255]], row.call(1)
  assert_equal [[255, 0, 0], [255, 0, 0], [0, 0, 0]], row.call(2)
  image = Image.load("sheets/slime.aseprite")
  assert_equal [4, [255, 0, 0, 255], [0, 0, 255, 255]], [image.width, image[0, 0], image[3, 0]]
  assert_equal image, Texture.load("sheets/slime.aseprite").to_image
end

test "slices follow the frame that is shown" do
  slime = Animator.load("sheets/slime.aseprite", Transform2D.new).show(1)
  parts = -> { [slime.slice(:hurt), slime.slice_center(:hurt), slime.slice_pivot("hurt")] }
  assert_equal [[:hurt], Rect.new(1, 0, 3, 2), Rect.new(2, 1, 1, 1), Vec2.new(3, 2)], [slime.slice_names, *parts.call]
  slime.play(:melt)
  assert_equal [nil] * 3, parts.call
  assert_refused("hrut", "hurt") { slime.slice(:hrut) }
  atlas = Animator.load("sheets/atlas.json", Transform2D.new)
  assert_equal [Vec2.new(3, 4), nil], [atlas.slice_pivot(:pole), atlas.slice_center(:pole)]
end

test "an atlas has named frames and animations, and its rotated frames are drawn upright" do
  atlas = Animator.load("sheets/atlas.json", Transform2D.new)
  assert_equal [[:run], %w[flag.png run_1.png run_2.png]], [atlas.names, atlas.frame_names]
  assert atlas.can_play?(:default)
  on_draw { atlas.sprite.draw }
  atlas.play(:run)
  step
  assert_pixel :blue, 5, 5
  atlas.add(:back, frames: ["run_2.png", :run_1], fps: 1).play(:back)
  step
  assert_pixel :green, 5, 5

  atlas.show(:flag)
  step
  refute atlas.playing?
  { [1, 5] => :black, [2, 5] => :green, [11, 47] => :red, [12, 47] => :black }.each do |point, color|
    assert_pixel color, *point
  end
  assert_refused("falg.png", "flag.png") { atlas.show("falg.png") }
  assert_refused("3", "outside") { atlas.show(3) }
  assert_refused("Animator.load") { Animator.new(atlas.sprite).add(:run, frames: ["run_1"]) }
end
