# Every alpha, with colours that premultiplying would round.
def translucent_image
  image = Image.new(16, 16)
  256.times { |i| image[i % 16, i / 16] = [(i * 7 + 3) % 256, 255 - i, 101, i] }
  image
end

test "an image's pixels are read and written" do
  image = Image.new(3, 2, :red)
  image[1, 1] = [1, 2, 3, 4]
  image[Vec2.new(2, 0)] = :blue
  assert_equal [3, 2], [image.width, image.height]
  assert_equal [[255, 0, 0, 255], [1, 2, 3, 4], [0, 0, 255, 255]], [image[0, 0], image[Vec2.new(1, 1)], image[2, 0]]
  assert_equal [0, 0, 0, 0], Image.new(1, 1)[0, 0]
  copy = image.dup
  assert_equal image, copy
  refute_equal image, copy.fill(:red)
  refute_equal Image.new(2, 3, :red), copy
  assert_equal [1, 2, 3, 4], image.crop(Rect.new(1, 1, 2, 1))[0, 0]
end

test "an image refuses places and sizes that it cannot have" do
  image = Image.new(3, 2)
  assert_refused("3, 0", "3x2") { image[3, 0] }
  assert_refused("outside") { image[0, -1] = :red }
  assert_refused("not inside") { image.crop(2, 0, 2, 1) }
  assert_refused("at least 1") { image.resize(0, 1) }
  assert_refused("limit") { Image.new(16_385, 1) }
  assert_refused("limit") { Image.new(16_000, 16_000) }
  assert_refused("data") { Image.load("red.png", root: :date) }
end

test "resizing averages by alpha, and keeps hard pixels when it enlarges" do
  image = Image.new(2, 1, [0, 255, 0, 0])
  image[0, 0] = :red
  assert_equal [255, 0, 0, 128], image.resize(1, 1)[0, 0]
  assert_equal [[255, 0, 0, 255], [0, 255, 0, 0]], [2, 3].map { |x| image.resize(6, 3)[x, 2] }
  assert_equal translucent_image, translucent_image.resize(16, 16)
end

test "translucent pixels come back exactly from a texture and a file" do
  image = translucent_image
  assert_equal image, Texture.from_image(image).to_image
  image.save("a/b.png")
  assert_equal image, Image.load("a/b.png", root: :data)
  assert_equal image, Texture.load("a/b.png", root: :data).to_image
  assert_equal image, Texture.from_image(Image.new(1, 1)).update(image).to_image
  assert_equal image, Canvas.new(16, 16).update(image).to_image
  assert_equal Image.load("halves.png"), Texture.load("halves.png").to_image
end

test "every format gives the same picture" do
  flag = Image.new(8, 4, :red)
  16.times { |i| flag[4 + i % 4, i / 4] = i < 8 ? :blue : :white }
  %w[flag.gif flag.bmp flag.tga runs.tga flag.webp].each do |name|
    assert_equal flag, Image.load("formats/#{name}"), name
  end
  assert_near [255, 255, 255, 255], Texture.load("formats/lossy.webp").to_image[7, 3], 30
  assert_equal [10, 20, 30, 40], Image.load("formats/alpha.webp")[0, 0]
  assert_refused("moving.webp", "animated") { Texture.load("formats/moving.webp") }
end

test "a photograph is set upright" do
  photo = Image.load("formats/turned.jpg")
  assert_equal [16, 32], [photo.width, photo.height]
  assert_near [[255, 0, 0, 255], [0, 0, 255, 255]], [photo[8, 4], photo[8, 28]], 8
end

test "a draw shows the pixels that a texture had at the call" do
  texture = Texture.from_image(Image.new(4, 4, :red))
  draw_frame do
    texture.draw(0, 0)
    texture.update(Image.new(4, 4, :white)).update(Image.new(4, 4, :blue)).draw(10, 0)
    texture.update(Image.new(4, 4, :yellow)).draw(20, 0)
  end
  [[:red, 1], [:blue, 11], [:yellow, 21]].each { |color, x| assert_pixel color, x, 1 }
end

test "a loaded texture keeps its update when nothing refers to it" do
  Texture.load("red.png").update(Image.new(3, 3, :blue)).filter = nil
  GC.start
  assert_equal 3, Texture.load("red.png").width
end

test "a saved image replaces the texture that was loaded from its file" do
  Image.new(2, 2, :red).save("red.png")
  texture = Texture.load("red.png", root: :data)
  refute texture.equal?(Texture.load("red.png"))
  Image.new(5, 2, :blue).save("red.png")
  assert_equal [5, [0, 0, 255, 255]], [texture.width, texture.to_image[0, 0]]
  File.delete("red.png")
  assert_refused("no file") { Texture.load("red.png", root: :data) }
end

test "a canvas is read as it is now, and keeps its size" do
  canvas = Canvas.new(4, 2).clear([0, 0, 255, 128]).draw_to { Graphics.draw_rect(0, 0, 1, 1, :red) }
  assert_equal [[255, 0, 0, 255], [0, 0, 255, 128]], [canvas.to_image[0, 0], canvas.to_image[0, 1]]
  canvas.update(Image.new(4, 2, [9, 9, 9, 9])).draw_to { Graphics.draw_rect(0, 0, 1, 1, :blue) }
  assert_equal [[0, 0, 255, 255], 9], [canvas.to_image[0, 0], canvas.to_image[1, 0].last]
  assert_refused("4x2") { canvas.update(Image.new(1, 1)) }
end

test "a capture is the last frame, whatever has changed since" do
  Window.set_size(64, 32)
  assert_equal Image.new(64, 32, :black), Graphics.capture
  canvas = Canvas.new(8, 8).clear(:red)
  texture = Texture.from_image(Image.new(8, 8, :blue))
  draw_frame do
    canvas.draw(0, 0)
    texture.draw(10, 0)
    Texture.from_image(Image.new(8, 8, :white)).draw(20, 0)
    GC.start
  end
  canvas.clear(:yellow).to_image
  texture.update(Image.new(8, 8, :yellow))
  frame = Graphics.capture
  assert_equal [[255, 0, 0, 255], [0, 0, 255, 255], [255, 255, 255, 255], [0, 0, 0, 255]],
               [frame[1, 1], frame[11, 1], frame[21, 1], frame[1, 30]]
  assert_pixel :red, 1, 1
end

test "a capture has the virtual resolution and the screen shader" do
  Window.set_virtual_resolution(40, 10)
  Graphics.screen_shader = Shader.load("shaders/flash.frag", color: :blue, amount: 0.5)
  draw_frame { Graphics.draw_rect(0, 0, 1, 1, :red) }
  frame = Graphics.capture
  assert_near [40, 10, [128, 0, 128, 255], [0, 0, 128, 255]], [frame.width, frame.height, frame[0, 0], frame[1, 9]], 1
end

test "noise is bounded, smooth, seeded and the same everywhere" do
  values = Array.new(200) { |i| Mathf.noise(i * 0.02 - 2, 1, 2, octaves: 2) }
  assert(values.all? { |value| value.abs <= 1 })
  assert(values.each_cons(2).all? { |a, b| (a - b).abs < 0.1 })
  refute_equal Mathf.noise(1, 2), Mathf.noise(1, 2, seed: 1 << 40)
  assert_equal Mathf.noise(1, 2), Mathf.noise(Vec2.new(1, 2), 0, octaves: 1, seed: 0)
  assert_equal(-0.13839368030426402, Mathf.noise(-3.7, 12.25, 0.5, octaves: 3, seed: 9))
  assert Mathf.noise(1e308, -1e308, octaves: 16).abs <= 1
  assert_refused("octaves", "16") { Mathf.noise(0, octaves: 17) }
end
