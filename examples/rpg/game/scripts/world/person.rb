# A figure that faces four ways, and walks.
class Person < Figure
  ROWS = { down: 0, up: 1, side: 2 }.freeze

  attr_reader :name

  def initialize(name, position)
    @name = name
    super(name, position, frames: 4)
    face(Vec2.new(0, 1))
  end

  def face(direction, walking: false)
    @facing = direction.normalized
    row = direction.y < 0 ? :up : :down
    row = :side if direction.x.abs >= direction.y.abs
    @sprite.flip_x = row == :side && direction.x < 0
    @animator.play(walking ? :"walk_#{row}" : row)
  end

  private

  def cut(frames)
    @sprite.source_rect = Rect.new(0, 0, 16, 24)
    @animator = Animator.new(@sprite, columns: frames)
    ROWS.each do |row, index|
      @animator.add(row, frames: [index * frames])
      @animator.add(:"walk_#{row}", frames: index * frames...(index + 1) * frames, fps: 9)
    end
  end
end
