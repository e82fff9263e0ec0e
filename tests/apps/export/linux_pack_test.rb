require_relative "helper"

# "pack": true. A packed game must do what the same game does with loose files.
class LinuxPackTest < ExportTest
  PACK = "out/game/assets.zip".freeze

  def run_game(*arguments)
    launch(path("out/counter"), "--headless", "--frames", "2", *arguments)
  end

  def export_with(pack:)
    write("game/game.json", JSON.generate({ title: "Counter", pack: pack }))
    export("linux")
  end

  def test_every_loader_and_message_is_as_with_loose_files
    copy_assets
    write("game/assets/empty", "")
    write("game/assets/cafe\u0301/menu.txt", "tea")
    script(<<~'RUBY')
      def try
        p yield
      rescue IOError => e
        puts e.message
      end

      def init
        ["", "maps", "maps/town", "none", "red.png"].each { |name| try { File.list_files(name, root: :assets) } }
        ["empty", "caf\u00e9/menu.txt", "Red.png", "maps", "maps\\coin.tx", "map/coin.tx", "red.png/x", "x/red.png",
         "../game.json"].each do |name|
          try { [File.exists?(name, root: :assets), File.read_bytes(name, root: :assets)] }
        end
        try { File.read_text("red.png") }
        try { File.write_text("red.png", "", root: :assets) }
        p I18n.locales, Level.names("maps/town/town.world"), Level.load_all("maps/world.ldtk").size
        p(%w[flac mp3 ogg opus].map { |kind| Music.load("tones/a440.#{kind}").length }, Sound.load("beep.wav").length)
        Shader.load("shaders/wave.frag")
        @level = Level.load("maps/room.tmx")
        @fonts = %w[bitmap.fnt boxes.ttf].map { |name| Font.load("fonts/#{name}") }
        @images = %w[brown.jpg sheets/slime.aseprite].map { |name| Texture.load(name) }
      end

      def draw
        @level.draw
        @images.each_with_index { |image, i| image.draw(200, i * 50) }
        @fonts.each_with_index { |font, i| Text.new("AB", font: font).draw(300, i * 50) }
      end
    RUBY
    loose, packed = [false, true].map do |pack|
      export_with(pack: pack)
      assert_ran(run_game("--screenshot", path("#{pack}.png"))).out
    end
    assert_includes packed, '[true, "tea"]'
    assert_equal loose, packed
    assert FileUtils.identical?(path("false.png"), path("true.png"))
    assert_equal %w[assets.zip game.json scripts/main.mrb], files_in("out/game")
    unpack(PACK, "unpacked")
    assert_equal files_in("game/assets").size, files_in("unpacked").size
  end

  # Its last second alone has sound, and it has a neighbour on each side.
  def write_long_track
    samples = ("\0".b * 4 * 48_000 * 49) + ([16_384, -8192].pack("s<2") * 48_000)
    header = ["RIFF", samples.size + 36, "WAVEfmt ", 16, 1, 2, 48_000, 192_000, 4, 16, "data", samples.size]
    write("game/assets/long.wav", header.pack("a4Va8VvvVVvva4V") + samples)
    %w[a z].each { |name| write("game/assets/#{name}", Random.new(1).bytes(9999)) }
  end

  def test_long_music_is_streamed_from_the_pack
    skip "ALSA's library is not installed" if Dir["/usr/lib{,64,/*}/libasound.so.2"].empty?
    write_long_track
    script "TRACK = Music.load('long.wav', loop: true, loop_start: 49)\nTRACK.seek(49)\nTRACK.play"
    export_with(pack: true)
    write("record", "od -An -v -f -w8 | grep -v '^ *0 *0$' | head -n 1000 >heard\nexec cat >/dev/null\n")
    write("alsa.conf", 'pcm.default { type file; slave.pcm { type null }; file "|sh record" }')
    sound = { "ALSA_CONFIG_PATH" => path("alsa.conf"), "PULSE_SERVER" => "unix:#{path('none')}" }
    start(display.merge(sound), path("out/counter"))
    wait_until("sound") { File.size?(path("heard")) && File.readlines(path("heard")).size == 1000 }
    left, right = File.readlines(path("heard")).map { |line| line.split.map(&:to_f) }.transpose
    assert_in_delta 0.5, left.max, 0.02
    assert_in_delta(-0.25, right.min, 0.02)
  end

  def test_a_pack_that_another_tool_has_compressed_is_read
    make_counter_game
    FileUtils.cp("#{ASSETS}/calm.wav", path("game/assets"))
    script "puts Music.load('calm.wav').length, File.list_files('', root: :assets)"
    export_with(pack: true)
    before = assert_ran(run_game).out
    assert system("cmake", "-E", "tar", "cf", path(PACK), "--format=zip", "calm.wav", chdir: path("game/assets"))
    assert_operator File.size(path(PACK)), :<, File.size("#{ASSETS}/calm.wav")
    assert_equal before, assert_ran(run_game).out
  end

  def test_damage_is_named
    make_counter_game
    export_with(pack: true)
    whole = File.binread(path(PACK))
    { whole.sub("dich", "mich") => /assets\.zip is damaged: "wörter.gruß\.txt"/,
      whole.sub("PK\3\4", "none") => /assets\.zip is damaged: "wörter/,
      whole.sub("PK\1\2", "none") => /assets\.zip is damaged: its list/,
      whole[0..-30] => /assets\.zip is damaged/, "" => /assets\.zip is damaged/ }.each do |bytes, message|
      write(PACK, bytes)
      result = run_game
      assert_equal 1, result.status
      assert_match message, result.err
    end
    File.delete(path(PACK))
    run_game
    assert_match(/assets are missing.*assets\.zip/, File.read(path("out/error.log")))
  end

  def test_a_game_with_no_assets_needs_no_pack
    script "p File.list_files('', root: :assets)"
    export_with(pack: true)
    assert_equal ["[]"], assert_ran(run_game).lines
  end
end
