# Two towers with a rope bridge between them, and the imps that live there.
class Castle
  # Each tower's storeys from the ground up, and the planks of the bridge that have an imp on them.
  PLANS = [
    { near: %i[wood], far: %i[wood wood], sentries: [3] },
    { near: %i[stone wood], far: %i[stone wood wood], sentries: [4] },
    { near: %i[stone stone wood], far: %i[stone stone wood wood], sentries: [2, 5] }
  ].freeze
  STOREY = 1.8
  PLANKS = 8

  attr_reader :imps, :bridge

  def initialize(plan)
    @blocks = []
    @imps = []
    @dust = Emitter.new(Transform2D.new, life: 0.3..0.7, speed: 1..5, gravity: [0, 9], size: [0.12..0.25, 0],
                                         spin: -400..400, color: "#ffe2b0")
    build_tower(-0.5, plan[:near])
    build_tower(10, plan[:far])
    build_bridge(*Landscape::GORGE)
    plan[:sentries].each { |plank| @imps << Imp.new(@planks[plank].transform.position - Vec2.new(0, 0.55), @dust) }
  end

  def update
    @imps.reject!(&:gone?)
    @blocks.reject! { |block| block.transform.y > 60 && block.body.area.destroy }
  end

  def draw
    draw_ropes
    @blocks.each(&:draw)
    @imps.each(&:draw)
    @dust.draw
  end

  private

  def add_block(x, y, width, height, material)
    Block.new(Vec2.new(x, y), Vec2.new(width, height), material, @dust).tap { |block| @blocks << block }.body
  end

  # Stone only lies on stone. Timber is nailed together, until a blow breaks the joints.
  def build_tower(x, storeys)
    storeys.each_with_index do |material, level|
      floor = -level * STOREY
      beam = add_block(x, floor - 1.65, 2.7, 0.3, material)
      [x - 0.95, x + 0.95].each do |side|
        post = add_block(side, floor - 0.75, material == :stone ? 0.5 : 0.3, 1.5, material)
        breakable(Joint.weld(post, beam, at: [side, floor - 1.5], break_force: 90)) if material == :wood
      end
    end
    @imps << Imp.new(Vec2.new(x, (-storeys.size * STOREY) - Imp::RADIUS), @dust)
  end

  # The planks hang in a shallow curve, each hinged to the next, and the last ones to the world.
  def build_bridge(left, right)
    knots = (0..PLANKS).map do |i|
      share = i.fdiv(PLANKS)
      Vec2.new(Mathf.lerp(left, right, share), 0.1 + (2.4 * share * (1 - share)))
    end
    @planks = knots.each_cons(2).map do |from, to|
      add_block(*from.lerp(to, 0.5).to_a, (to - from).length - 0.08, 0.22, :plank).tap do |plank|
        plank.transform.rotation = (to - from).angle
      end
    end
    @bridge = knots.each_with_index.map do |knot, i|
      pair = [(@planks[i - 1] if i > 0), @planks[i]].compact
      breakable(Joint.hinge(pair[0], pair[1], at: knot, break_force: 260))
    end
  end

  def breakable(joint)
    joint.on_break do
      play_sound(:snap, volume: 0.5, pitch: rand(0.8..1.2))
      @dust.burst(8, at: joint.anchor_a)
    end
  end

  def draw_ropes
    rail = Vec2.new(0, -0.8)
    @bridge.each_cons(2) do |pair|
      next if pair.any?(&:destroyed?)

      from, to = pair.map(&:anchor_a)
      [from, from + rail, to + rail, to, from].each_cons(2) { |a, b| Graphics.draw_line(a, b, "#e8c58c", 0.05) }
    end
  end
end
