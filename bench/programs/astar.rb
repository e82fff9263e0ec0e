# A* with a binary heap on a 128x128 grid of costs, 30 searches.

Node = Struct.new(:cell, :score)

class Heap
  def initialize
    @items = []
  end

  def empty?
    @items.empty?
  end

  def push(node)
    i = @items.size
    @items << node
    while i > 0
      parent = (i - 1) / 2
      break if @items[parent].score <= node.score

      @items[i], @items[parent] = @items[parent], @items[i]
      i = parent
    end
  end

  def pop
    top = @items.first
    last = @items.pop
    return top if @items.empty?

    i = 0
    while (child = i * 2 + 1) < @items.size
      child += 1 if child + 1 < @items.size && @items[child + 1].score < @items[child].score
      break if last.score <= @items[child].score

      @items[i] = @items[child]
      i = child
    end
    @items[i] = last
    top
  end
end

SIZE = 128
STEPS = [[1, 0], [-1, 0], [0, 1], [0, -1]].freeze

def search(grid, start, goal)
  gx = goal % SIZE
  gy = goal / SIZE
  costs = { start => 0 }
  open = Heap.new
  open.push(Node.new(start, 0))
  until open.empty?
    cell = open.pop.cell
    return costs[cell] if cell == goal

    STEPS.each do |dx, dy|
      x = cell % SIZE + dx
      y = cell / SIZE + dy
      next if x < 0 || y < 0 || x >= SIZE || y >= SIZE

      to = y * SIZE + x
      cost = costs[cell] + grid[to]
      known = costs[to]
      next if known && known <= cost

      costs[to] = cost
      open.push(Node.new(to, cost + (gx - x).abs + (gy - y).abs))
    end
  end
  -1
end

rng = Lcg.new(4)
grid = Array.new(SIZE * SIZE) { 1 + rng.int(5) }
puts Array.new(30) { search(grid, rng.int(SIZE * SIZE), rng.int(SIZE * SIZE)) }.sum
