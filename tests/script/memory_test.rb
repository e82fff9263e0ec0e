require_relative "../support/cli_case"

class MemoryTest < CliTest
  def most_over(frames, stat, code)
    Integer(assert_ran(play(<<~RUBY, frames: frames)).out)
      def update(_dt)
        #{code}
        @most = [@most || 0, System.stats[:#{stat}]].max
        puts @most if Time.frame == #{frames}
      end
    RUBY
  end

  def test_large_garbage_is_collected_by_its_size
    assert_operator most_over(200, :heap_bytes, "@seen = Array.new(250_000, false)"), :<, 40 << 20
    assert_operator most_over(200, :textures, "Canvas.new(512, 512)"), :<, 40
    assert_operator most_over(200, :transforms, "Emitter.new(Transform2D.new, burst: 20_000)"), :<, 40
  end

  def test_short_lived_natives_do_not_pile_up
    copy_assets
    code = '10.times { Animator.load("sheets/hero.json", Transform2D.new) }'
    assert_operator most_over(6000, :transforms, code), :<, most_over(1000, :transforms, code) * 1.2
  end

  # The JIT compiles when there is time, and compiled code allocates less.
  def test_collections_and_identities_are_the_same_in_every_interpreted_run
    script <<~RUBY
      def update(_dt)
        things = Array.new(500) { |i| i.even? ? Object.new : "x" * rand(4000) }
        p [things.first, things.first.hash, things.last.object_id, System.stats[:heap_bytes]]
      end
    RUBY
    runs = %w[0 4096].map do |size|
      gmr("run", "--headless", "--frames", 100, "--jit", "off", env: { "MALLOC_MMAP_THRESHOLD_" => size })
    end
    assert_equal(*runs.map { |run| assert_ran(run).out })
  end

  def test_an_identity_does_not_depend_on_the_collector
    script "p Array.new(300) { Object.new.object_id }.uniq.hash, :name.hash"
    assert_equal assert_ran(play).out, assert_ran(play(nil, "--collector", "full")).out
  end
end
