# The game of life on a wrapping 96x96 grid, 30 generations.

class Life
  attr_reader :rows

  def initialize(size, rng)
    @size = size
    @rows = Array.new(size) { Array.new(size) { rng.int(3) == 0 ? 1 : 0 } }
  end

  def neighbours(x, y)
    count = 0
    (-1..1).each do |dy|
      row = @rows[(y + dy) % @size]
      (-1..1).each { |dx| count += row[(x + dx) % @size] }
    end
    count - @rows[y][x]
  end

  def step
    @rows = Array.new(@size) do |y|
      Array.new(@size) do |x|
        count = neighbours(x, y)
        count == 3 || (count == 2 && @rows[y][x] == 1) ? 1 : 0
      end
    end
  end
end

life = Life.new(96, Lcg.new(5))
30.times { life.step }
puts life.rows.sum(&:sum)
