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
