CORNER = [[20, 50], [100, 50], [100, 130]].freeze

# The red of each pixel in a rect of the last frame.
def reds(x, y, w, h)
  (0...(w * h)).map { |i| pixel(x + i % w, y + i / w).first }
end

[false, true].each do |smooth|
  test "joins and caps have their shapes, with antialias #{smooth}" do
    Graphics.antialias = smooth
    draw_frame do
      [%i[miter butt], %i[round round], %i[bevel square]].each_with_index do |(join, cap), i|
        Graphics.draw_polyline(Transform2D.new(x: i * 200), CORNER, :red, 20, join: join, cap: cap)
      end
    end
    seen = [0, 200, 400].map { |left| [[108, 41], [105, 43], [12, 50], [11, 41]].map { |x, y| pixel(left + x, y)[0] } }
    assert_equal [[255, 255, 0, 0], [0, 255, 255, 0], [0, 0, 255, 255]], seen
  end

  test "a translucent polyline blends once where it joins and crosses, with antialias #{smooth}" do
    Graphics.antialias = smooth
    draw_frame do
      Graphics.draw_polyline([[20, 20], [80, 80], [80, 20], [20, 80]], [255, 0, 0, 128], 16, join: :round, closed: true)
    end
    assert_equal [128], (reds(46, 46, 8, 8) + reds(76, 20, 8, 6) + reds(16, 40, 8, 2)).uniq
    assert_pixel :black, 50, 20
  end

  test "arcs, pies and rounded rects cover their places, with antialias #{smooth}" do
    Graphics.antialias = smooth
    draw_frame do
      Graphics.draw_arc(100, 100, 50, 0, 90, :red, 10)
      Graphics.draw_arc(Vec2.new(100, 100.5), 20.5, 0, -720, :red)
      Graphics.draw_pie(300, 100, 50, -90, 180, :red)
      Graphics.draw_rounded_rect(Rect.new(400, 50, 100, 60), 20, :red)
      Graphics.draw_rounded_rect_outline(600, 50, 100, 60, 20, :red, 4)
      Graphics.draw_rounded_rect_outline(600, 150, 100, 60, 999, :red)
    end
    [[135, 135], [153, 101], [320, 80], [280, 120], [400, 80], [499, 80], [408, 58], [650, 53],
     [650, 150]].each do |x, y|
      assert_pixel :red, x, y
    end
    assert_pixel :red, 79, 100, 40
    [[135, 65], [128, 128], [280, 80], [402, 52], [399, 80], [650, 54], [650, 151], [602, 52]].each do |x, y|
      assert_pixel :black, x, y
    end
  end

  test "strokes with nothing to show, or far too much, do no harm, with antialias #{smooth}" do
    Graphics.antialias = smooth
    draw_frame do
      [[], [[5, 5]], [[5, 5], [5, 5]], [[0, 1e300], [1e300, -1e300]]].each do |points|
        Graphics.draw_polyline(points, :red, 4)
      end
      Graphics.draw_polyline([[-1e9, 300], [1e9, 300], [0, 300]], [255, 0, 0, 128], 4, join: :round)
      Graphics.draw_arc(5, 5, 1e300, 0, 1e300, :red, 1)
      Graphics.draw_pie(5, 5, 9, 40, 40, :red)
      Graphics.draw_rounded_rect(5, 5, 0, 0, 3, :red)
      Graphics.draw_circle(5, 5, 0, :red)
    end
    assert_equal [0], reds(3, 3, 8, 8).uniq
    assert_pixel [128, 0, 0], 400, 300
  end
end

test "a polyline with no thickness is a hairline through the pixels that it names" do
  draw_frame { Graphics.draw_polyline(CORNER, [255, 0, 0, 128]) }
  assert_equal [0, 0, 0, 128, 128, 0, 0, 128, 0], reds(99, 49, 3, 3)
  assert_equal [0, 128], reds(19, 50, 2, 1)
end

test "bad strokes are refused" do
  assert_refused("round") { Graphics.draw_polyline(CORNER, :red, 2, join: :rond) }
  assert_refused("thickness") { Graphics.draw_polyline(CORNER, :red, -1) }
  assert_refused("limit") { Graphics.draw_polyline([[0, 0]] * 10_001, :red) }
  assert_refused("radius") { Graphics.draw_rounded_rect(0, 0, 5, 5, -1, :red) }
end

test "antialiasing gives each shape soft edges and keeps its area" do
  shapes = { 113.1 => -> { Graphics.draw_circle(10, 10, 6, :red) },
             96 => -> { Graphics.draw_rect_rotated(10, 10, 12, 8, 30, :red) },
             84 => -> { Graphics.draw_triangle(2, 3, 16, 3, 7, 15, :red) },
             8 => -> { Graphics.draw_triangle(1, 3, 17, 9, 17, 10, :red) },
             7.5 => -> { Graphics.draw_line(2, 3, 14, 12, :red, 0.5) },
             16 => -> { Graphics.draw_line(2, 3, 14, 12, :red) },
             40.8 => -> { Graphics.draw_circle_outline(10, 10, 7, :red) },
             80 => -> { Graphics.draw_polygon([[2, 2], [18, 12], [18, 2], [2, 12]], :red) } }
  refute Graphics.antialias
  Window.set_size(20, 20)
  shapes.each do |area, shape|
    Graphics.antialias = false
    draw_frame(&shape)
    assert_empty reds(0, 0, 20, 20) - [0, 255]
    Graphics.antialias = true
    step
    seen = reds(0, 0, 20, 20)
    assert seen.uniq.size > 3
    assert_in_delta area, seen.sum / 255.0, area * 0.06
  end
end

test "antialiasing leaves upright rects with no seam between them" do
  Graphics.antialias = true
  draw_frame { [0.4, 5.4].each { |x| Graphics.draw_rect(x, 0, 5, 5, :red) } }
  assert_equal [255] * 10 + [0], reds(0, 2, 11, 1)
end
