# A scene graph that is updated, searched and walked by recursion through blocks.

class Branch
  attr_reader :world_x

  def initialize(depth)
    @x = depth * 1.5
    @world_x = 0.0
    @children = Array.new(depth == 0 ? 0 : 4) { Branch.new(depth - 1) }
  end

  def update(parent_x)
    @world_x = parent_x + @x
    @children.each { |child| child.update(@world_x) }
  end

  def past?(limit)
    @world_x > limit || @children.any? { |child| child.past?(limit) }
  end

  def walk(&visit)
    yield self
    @children.each { |child| child.walk(&visit) }
  end
end

root = Branch.new(6)
total = 0.0
400.times do |frame|
  root.update(frame * 1.0)
  root.walk { |branch| total += branch.world_x }
  total += 1 if root.past?(400)
end
puts total.round
