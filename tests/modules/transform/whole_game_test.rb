require_relative "../../support/whole_game"

class TransformWholeGameTest < WholeGameCase
  def test_a_child_keeps_its_parent_alive
    script <<~RUBY
      def orphan
        child = Transform2D.new(x: 1)
        child.parent = Transform2D.new(x: 10)
        child
      end
      child = orphan
      3.times { GC.start }
      show child.world_position
    RUBY
    assert_equal ["(11, 0)"], assert_ran(play).lines
  end
end
