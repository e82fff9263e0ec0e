require "json"
require_relative "../../support/cli_case"

class SavingTest < CliTest
  STORAGE = "game/data/gmr-storage.json".freeze

  def test_a_save_loop_killed_fifty_times_leaves_whole_files
    script <<~RUBY
      FILLER = "x" * 200_000
      def update(_dt)
        round = Storage.increment(:round)
        Storage[:filler] = FILLER
        File.write_json("save.json", { first: round, filler: FILLER, last: round })
        puts round
      end
    RUBY
    random = Random.new(1)
    50.times do
      last_printed = run_and_kill(after: random.rand(0.02))
      save = JSON.parse(File.read(path("game/data/save.json")))
      stored = JSON.parse(File.read(path(STORAGE)))["values"]
      assert_equal [save["first"], 200_000, 200_000],
                   [save["last"], save["filler"].size, stored["filler"].size]
      assert_operator save["last"], :>=, last_printed
      assert_operator stored["round"], :>=, last_printed - 1
    end
    assert_operator Dir.children(path("game/data")).size, :<=, 4, "temporary files pile up"
    assert_equal ["gmr-storage.json save.json"], play("puts File.list_files.join(' ')").lines
  end

  def test_storage_is_saved_however_the_game_ends
    play("Storage[:load] = 1; raise 'at the top level'")
    play("def update(_) = (Storage[:update] = 1; raise 'in update')")
    play("def update(_) = (Storage[:quit] = 1; System.quit)", frames: 5)
    play(<<~RUBY, frames: 5)
      class Play < Scene
        def update(_) = System.quit
        def unload = Storage.set(:unload, 1)
      end
      SceneManager.load(Play.new)
    RUBY
    assert_equal ["load quit unload update"], play("puts Storage.keys.join(' ')").lines
  end

  def test_copies_that_run_at_once_keep_each_others_keys
    write STORAGE, '{"version": 1, "values": {"old": 9223372036854775807, "gone": 1}}'
    copies = Array.new(3) do |copy|
      write "copy#{copy}.rb", "def update(_); Storage[\"#{copy}-\#{Time.frame}\"] = 1; Storage.delete(:gone); end"
      FileUtils.ln_s(path("game/data"), path("data"), force: true) if copy.zero?
      Thread.new { gmr("run", "copy#{copy}.rb", "--headless", "--frames", 100) }
    end
    copies.each { |copy| assert_ran copy.value }
    assert_equal ["301 9223372036854775807"], play("puts [Storage.keys.size, Storage[:old]].join(' ')").lines
  end

  def test_a_failed_write_is_tried_again_before_the_game_closes
    play(<<~RUBY, frames: 3)
      File.write_text("GMR-storage.json", "in the way")
      Storage[:won] = true
      Storage.flush rescue File.delete("GMR-storage.json")
    RUBY
    assert_equal ["true"], play("p Storage[:won]").lines
  end

  def test_a_storage_write_that_fails_is_an_error
    result = play("Storage[:a] = 1; File.write_text('GMR-storage.json', 'in the way')")
    assert_equal 1, result.status
    assert_includes result.err, "gmr-storage.json"
  end

  def test_a_write_with_no_room_raises_and_keeps_the_old_save
    write("game/data/save.txt", "old")
    script <<~RUBY
      begin
        File.write_text("save.txt", "x" * 20_000_000)
      rescue IOError => e
        puts e.message.include?("save.txt"), File.read_text("save.txt")
      end
    RUBY
    assert_equal %w[true old],
                 gmr("run", "--headless", "--frames", 1, rlimit_fsize: 10_000_000).lines
  end

  def test_a_reload_keeps_the_accessors_of_fields_and_drops_a_deleted_field
    source = <<~RUBY
      class Hero
        include Serializable
        serializable { field :hp, default: 1; field :old }
      end
      def init = puts(Hero.deserialize({}).tap { |hero| hero.hp += 1 }.to_json)
    RUBY
    script source
    start(display, GMR, "run", out: path("out"), err: path("err"))
    wait_until("the start") { File.read(path("out")).include?('{"hp":2,"old":null}') }
    script source.sub("; field :old", "")
    assert wait_until("the reload") { File.read(path("out")).include?('{"hp":2}') }
  end

  # The fixture never changes: players have files like it.
  def test_a_version_1_storage_file_opens
    write(STORAGE, File.binread(File.join(__dir__, "fixtures/storage-v1.json")))
    result = play("puts JSON.stringify(Storage.keys.map { |key| Storage[key] })")
    assert_equal ['[9007199254740993,"Zoë",{"keys":["w","s"],"muted":false,"pad":null},0.1]'],
                 result.lines
  end

  def test_a_game_that_saves_nothing_makes_no_data_folder
    assert_ran play("Storage[:best]; File.exists?('a'); File.list_files")
    refute File.exist?(path("game/data"))
  end

  private

  # Lets the game save twice, kills it a moment later, and returns the last number that it printed.
  def run_and_kill(after:)
    IO.popen([GMR, "run", "--headless", folder]) do |game|
      first = Array.new(2) { game.gets }
      sleep after
      Process.kill("KILL", game.pid)
      Integer((first + game.readlines).last)
    end
  end
end
