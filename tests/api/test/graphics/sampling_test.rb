# Every texel of the sheet has its own colour, which tells its column and row.
setup do
  @sheet = Canvas.new(24, 24).draw_to do
    576.times { |i| Graphics.draw_rect(i % 24, i / 24, 1, 1, [(i % 24 * 10) + 10, (i / 24 * 10) + 10, 0]) }
  end
  @cell = Sprite.new(@sheet, Transform2D.new)
  @cell.source_rect = Rect.new(8, 8, 8, 8)
end

module Sampling
  # The texels that a row of pixels shows, and those that a column does.
  def texels_through(x, y, length = 48)
    [Array.new(length) { |i| pixel(i, y)[0] }, Array.new(length) { |i| pixel(x, i)[1] }].map do |line|
      (line - [0]).map { |level| (level - 10) / 10.0 }
    end
  end

  def assert_even(texels, scale = 1)
    assert_equal [texels.flat_map { |texel| [texel] * scale }] * 2, texels_through(14, 14)
  end

  # In the window and in a texture, whose rows go opposite ways.
  def on_each_surface
    yield
    Window.set_virtual_resolution(800, 600)
    yield
  end
end
TestCase.include(Sampling)

test "a sprite between pixels shows each texel the same number of times" do
  on_each_surface do
    [[10.5, 1], [10.49, 1], [10.51, 1], [10.5, 3], [10.47, 4]].each do |at, scale|
      @cell.transform.position = [at, at]
      @cell.transform.scale = scale
      draw_frame { @cell.draw }
      assert_even 8..15, scale
    end
  end
end

test "so do textures, tiles, patterns and panels" do
  map = Tilemap.from_rows(@sheet, 8, 8, %w[ab de], legend: { a: 0, b: 1, d: 3, e: 4 })
  on_each_surface do
    draw_frame { @sheet.draw(10.5, 10.5) }
    assert_even 0..23
    draw_frame { map.draw(10.5, 10.5) }
    assert_even 0..15
    draw_frame { @sheet.draw_tiled(10.5, 10.5, 30, 30) }
    assert_even [*0..23, *0..5]
    draw_frame { @sheet.draw_nine_slice(10.5, 10.5, 24, 24, border: 8) }
    assert_even 0..23
  end
end

test "an image between pixels covers just what a rect there does" do
  @cell.transform.position = [10.5, 10.5]
  on_each_surface do
    draw_frame do
      Graphics.draw_rect(10.5, 10.5, 8, 8, :blue)
      @cell.draw
    end
    assert_equal [0], Array.new(20) { |i| pixel(i, 14)[2] + pixel(14, i)[2] }.uniq
  end
end

test "a much enlarged cell keeps its texels the same size" do
  @cell.transform.scale = 40
  draw_frame { @cell.draw }
  assert_equal [[40] * 8] * 2, (texels_through(14, 14, 330).map { |line| line.tally.values })
end

test "the bilinear filter leaves a cell sharp when it is drawn pixel for pixel" do
  Window.set_filter_bilinear
  @cell.transform.position = [10, 10]
  draw_frame { @cell.draw }
  assert_even 8..15
  draw_frame { Tilemap.new(@sheet, 8, 8, 1, 1).fill(4).draw(10, 10) }
  assert_even 8..15
end

test "a cell that is drawn very small shows none of its neighbours" do
  cell = sprite(:sheet, scale_x: 0.04, scale_y: 0.04)
  cell.source_rect = Rect.new(24, 0, 24, 24)
  %i[point bilinear].each do |filter|
    cell.texture.filter = filter
    draw_frame do
      40.times do |i|
        cell.transform.position = [(i * 3) + 0.5 + ((i - 20) / 4000.0), 0.1]
        cell.draw
      end
    end
    assert_equal [[0, 0, 0, 255], [0, 255, 0, 255]], Array.new(120) { |x| pixel(x, 0) }.uniq.sort
  end
end
