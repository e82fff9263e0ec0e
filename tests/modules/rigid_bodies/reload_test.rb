require_relative "../../support/live_game"

class RigidReloadTest < LiveGameTest
  GAME = <<~RUBY.freeze
    def box(x, y) = RigidBody.new(Area.new(Transform2D.new(x: x, y: y), Rect.new(-0.4, -0.4, 0.8, 0.8)))

    def init
      Physics.gravity = [0, 30]
      @level = Level.load("maps/room.tmx").tap(&:solidify)
      @kept ||= box(1.5, 2)
      @kept.on_hit { @hits = (@hits || 0) + 1 }
      @bob ||= box(20, 0)
      Joint.rope(@bob, nil, to: [20, 0], length: LENGTH)
      Joint.hinge(box(30, 0))
    end

    def update(_dt) = probe
  RUBY

  def play_with(length)
    script GAME.sub("LENGTH", length.to_s)
  end

  def test_a_reload_replaces_bodies_and_joints_and_keeps_those_that_are_stored
    copy_assets
    play_with 2
    launch
    assert_becomes [true, 2], "[@kept.sleeping?, @bob.center.y.round]"
    [3, 4].each { |length| reloading { play_with length } }
    assert_becomes [3, 1, 4, 2.6],
                   "[System.stats[:rigid_bodies], @bob.joints.size, @bob.center.y.round, @kept.center.y.round(1)]"
    ask "@hits = 0; @kept.transform.y = 1"
    assert_becomes [true, 1], "[@kept.sleeping?, @hits]"
    assert_empty err
  end

  def test_a_sleeping_body_falls_when_the_map_under_it_is_saved_with_a_hole
    copy_assets
    play_with 2
    launch
    assert_becomes true, "@kept.sleeping?"
    write "game/assets/maps/room.tmx",
          File.read(path("game/assets/maps/room.tmx")).sub("1,1,1,1,1,1,1,1", "0,0,0,1,1,1,1,1")
    assert_becomes true, "@kept.center.y > 9"
  end
end
