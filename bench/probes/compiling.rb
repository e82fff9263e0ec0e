# With 200 long methods that all become hot at once, how long does a frame compile for?
STEP = <<~RUBY.freeze
  @list.each_with_index { |item, index| total += index.even? ? item * x : (item - x).abs }
  x = (Vec2.new(x, total) * 0.001).length.clamp(0, 9) if total > x
RUBY

def init
  @list = [1.5, 2.5, 3.5]
  @names = Array.new(200) { |index| :"work#{index}" }
  @names.each_with_index do |name, index|
    instance_eval <<~RUBY, __FILE__, __LINE__ + 1
      def #{name}(x, total = 0.0) # def work0(x, total = 0.0)
        #{STEP * (1 + (index % 8))} # from one to eight steps
      end
    RUBY
  end
  @spent = []
end

def update(_dt)
  before = System.stats[:jit_seconds]
  @names.each { |name| send(name, 1.0) }
  @spent << (System.stats[:jit_seconds] - before)
  return if @spent.size < 3000

  puts format("compiling: %<units>d units in %<total>.0f ms, and %<worst>.2f ms in the worst frame",
              units: System.stats[:jit_compilations], total: @spent.sum * 1000, worst: @spent.max * 1000)
  System.quit
end
