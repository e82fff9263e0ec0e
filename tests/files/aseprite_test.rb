require "json"
require_relative "../support/live_game"
require_relative "../support/aseprite_files"

# Aseprite's own files, as images and as a game's animations.
class AsepriteTest < LiveGameTest
  include AsepriteFiles

  RED = [255, 0, 0, 255].freeze
  GREEN = [0, 255, 0, 255].freeze
  BLUE = [0, 0, 255, 255].freeze
  CLEAR = [0, 0, 0, 0].freeze

  def test_the_sample_is_what_its_recipe_makes
    assert_equal images(slime), images(File.binread(File.join(ASSETS, "sheets/slime.aseprite")))
  end

  def test_layers_merge_by_visibility_opacity_order_and_blend_mode
    assert_images(
      dot(layer(flags: 0, mode: 12), cel(1, [[BLUE]])) => [RED],
      dot(layer(flags: 65), cel(1, [[BLUE]])) => [RED],
      dot(layer(type: 1, flags: 0), layer(level: 1), cel(2, [[BLUE]])) => [RED],
      dot(layer(opacity: 128), cel(1, [[BLUE]], opacity: 128)) => [[191, 0, 64, 255]],
      dot(layer(opacity: 0), cel(1, [[BLUE]]), flags: 0) => [BLUE],
      dot(layer, cel(1, [[BLUE]], z: -1)) => [RED],
      dot(layer, cel(1, [[BLUE, GREEN]], at: [-1, 0], raw: true)) => [GREEN],
      dot(layer(mode: 1), cel(1, [[[128, 255, 255, 255]]])) => [[128, 0, 0, 255]],
      dot(layer(mode: 16), cel(1, [[BLUE]])) => [[255, 0, 255, 255]]
    )
  end

  def test_a_group_is_merged_first_only_in_files_that_say_so
    group = [layer(type: 1, opacity: 51), layer(level: 1), layer(level: 1), cel(2, [[GREEN]]), cel(3, [[BLUE]])]
    assert_images(dot(*group) => [BLUE], dot(*group, flags: 3) => [[204, 0, 51, 255]])
  end

  def test_grey_indexed_and_tiled_pixels
    indexed = lambda { |flags|
      aseprite([2, 1], [palette(RED, BLUE), layer(flags: flags), cel(0, [[0, 1]])], depth: 8, transparent: 1)
    }
    tiles = tileset([[CLEAR] * 2] * 2, [[RED, GREEN], [BLUE, CLEAR]])
    assert_images(
      aseprite([1, 1], [layer, cel(0, [[[70, 128]]])], depth: 16) => [[70, 70, 70, 128]],
      indexed.call(1) => [RED, CLEAR], indexed.call(9) => [RED, BLUE],
      aseprite([8, 1], [tiles, layer(type: 2), tile_cel(0, [1, 0x80000001, 0x40000001, 0x20000001])]) =>
        [RED, GREEN, GREEN, RED, BLUE, CLEAR, RED, BLUE]
    )
  end

  def test_what_is_unsupported_damaged_or_too_large_is_named
    refusals = {
      '"Tint" has the blend mode Hue' => dot(layer("Tint", mode: 12), cel(1, [[BLUE]])),
      "blend mode number 99" => dot(layer(mode: 99), cel(1, [[BLUE]])),
      "in another file" => dot(tileset([[RED]], external: true), layer(type: 2), tile_cel(1, [0])),
      "of a kind" => dot(layer, cel_of(1, 9, "")),
      "cut short" => dot[0...-3],
      "damaged" => dot(layer, cel_of(1, 2, [4000, 4000, 0].pack("v3"))),
      "limit of 67108864" => aseprite([16_000, 16_000], []),
      "limit of 64" => aseprite([1, 1], Array.new(70) { |level| layer(type: 1, level: level) }),
      "merge some" => aseprite([1, 1], Array.new(9) { |i| [layer, cel_of(i, 2, [8192, 8192].pack("vv"))] }.flatten)
    }
    refusals.keys.zip(images(*refusals.values)) { |words, said| assert_includes said, words }
  end

  def test_an_ldtk_tileset_can_be_one_however_the_project_is_saved
    project = JSON.parse(File.read(File.join(ASSETS, "maps/tower.ldtk")).sub("../sheet.png", "art.aseprite"))
    turned = lambda do |it|
      next it.map(&turned) if it.is_a?(Array)

      it.is_a?(Hash) ? it.to_a.reverse.to_h.transform_values(&turned) : it
    end
    write "game/assets/art.aseprite", aseprite([96, 24], [layer, cel(0, [[GREEN]])])
    write "game/assets/plain.ldtk", JSON.generate(project)
    write "game/assets/odd.ldtk", "\uFEFF#{JSON.pretty_generate(turned.call(project)).gsub("\n", "\r\n")}"
    assert_equal [[GREEN, "Town", %w[Street Yard]].inspect] * 2, assert_ran(play(<<~RUBY)).lines
      %w[plain.ldtk odd.ldtk].each do |path|
        shop = Level.load(path, "Shop")
        p [shop.object("Fit").texture.to_image[0, 0], shop.world, shop.neighbors]
      end
    RUBY
  end

  def test_saving_shows_in_the_running_game
    save = ->(*frames) { write "game/assets/hero.aseprite", aseprite([1, 1], *frames) }
    save.call([layer, tags(["idle", 0, 0, 0, 0]), cel(0, [[RED]])])
    script "def update(_dt) = probe"
    launch
    ask '@hero = Animator.load("hero.aseprite", Transform2D.new).play(:idle); @still = Texture.load("hero.aseprite")'
    seen = "[@hero.names, @hero.sprite.then { |it| it.texture.to_image[it.source_rect.x, it.source_rect.y] }, " \
           "@still.to_image[0, 0], System.last_error]"
    write "game/assets/hero.aseprite", dot[0...-3]
    assert_reports "hero.aseprite"
    save.call([layer, tags(["idle", 1, 1, 0, 0], ["run", 0, 1, 0, 0]), cel(0, [[GREEN]])], [cel(0, [[BLUE]])])
    assert_becomes [%i[idle run], BLUE, GREEN, nil], seen
  end

  def test_named_frames_follow_an_atlas_that_is_packed_again
    copy_assets
    script "def update(_dt) = probe"
    launch
    ask '@held, @clip = Array.new(2) { Animator.load("sheets/atlas.json", Transform2D.new) }; ' \
        '@held.show(:run_2); @clip.add(:one, frames: ["run_1"]).play(:one)'
    atlas = JSON.parse(File.read(path("game/assets/sheets/atlas.json")))
    write "game/assets/sheets/atlas.json", JSON.generate(atlas.merge("frames" => atlas["frames"].except("flag.png")))
    assert_becomes [[24, 96], [48, 96]],
                   "[@held, @clip].map { |it| [it.sprite.source_rect.x.to_i, it.sprite.texture.width] }"
  end

  private

  # One red pixel, under more layers.
  def dot(*chunks, **options)
    aseprite([1, 1], [layer, cel(0, [[RED]]), *chunks], **options)
  end

  def assert_images(expected)
    assert_equal expected.values.map(&:inspect), images(*expected.keys)
  end

  # The top row of each, or its error.
  def images(*files)
    files.each_with_index { |bytes, i| write "game/assets/#{i}.ase", bytes }
    assert_ran(play(<<~RUBY)).lines
      #{files.size}.times do |i|
        image = Image.load("\#{i}.ase")
        p Array.new(image.width) { |x| image[x, 0] }
      rescue IOError => e
        puts e.message
      end
    RUBY
  end
end
