# Notes each of its hooks in a shared log, and runs a block of the hook's name if it was given one.
class LoggedScene < Scene
  def initialize(name, log, **hooks)
    super()
    @name = name
    @log = log
    @hooks = hooks
  end

  %i[init fixed_update update draw pause resume unload].each do |hook|
    define_method(hook) do |*|
      @log << "#{hook} #{@name}" unless hook == :fixed_update
      instance_exec(&@hooks[hook]) if @hooks[hook]
    end
  end
end

class GlassScene < LoggedScene
  transparent
end

class SceneWithMenu < Scene
  input_context :scene_menu
end

class PingScene < Scene
  def init
    SceneManager.load(PongScene.new)
  end
end

class PongScene < Scene
  def init
    SceneManager.load(PingScene.new)
  end
end

class NestingScene < Scene
  def init
    SceneManager.push(NestingScene.new)
  end
end

test "push pauses, pop resumes, and load unloads from the top down" do
  log = []
  play = LoggedScene.new(:play, log)
  SceneManager.load(play).push(LoggedScene.new(:menu, log))
  step
  SceneManager.pop
  assert_same play, SceneManager.current
  SceneManager.push(LoggedScene.new(:map, log)).register(LoggedScene.new(:title, log))
  assert_equal ["init play", "pause play", "init menu", "update menu", "draw menu", "unload menu",
                "resume play", "pause play", "init map", "unload map", "unload play",
                "init title"], log
  SceneManager.pop.pop
  assert_nil SceneManager.current
end

test "a scene that an update brings to the top is drawn in that frame and updated from the next" do
  log = []
  second = LoggedScene.new(:b, log)
  SceneManager.load(LoggedScene.new(:a, log, update: -> { SceneManager.load(second) }))
  step 2
  assert_equal ["init a", "update a", "unload a", "init b", "draw b", "update b", "draw b"], log
end

test "changes asked for in init or unload wait until it returns" do
  log = []
  last = LoggedScene.new(:c, log)
  second = LoggedScene.new(:b, log, unload: -> { SceneManager.push(last) && (log << "asked") })
  first = LoggedScene.new(:a, log, init: -> { SceneManager.load(second) && (log << "asked") })
  SceneManager.load(first).pop
  assert_equal ["init a", "asked", "unload a", "init b", "unload b", "asked", "init c"], log
end

test "changes asked for in pause, resume and draw happen at once" do
  log = []
  leave = -> { SceneManager.pop && (log << "left") }
  SceneManager.load(LoggedScene.new(:a, log, resume: leave))
  SceneManager.push(LoggedScene.new(:b, log, pause: leave))
  log.clear
  SceneManager.push(LoggedScene.new(:c, log, draw: leave))
  step
  assert_equal ["pause b", "unload b", "resume a", "unload a", "left", "left", "init c",
                "update c", "draw c", "unload c", "left"], log
end

test "a scene gets fixed_update before update" do
  log = []
  SceneManager.load(LoggedScene.new(:a, log, fixed_update: -> { log << "fixed" }))
  step
  assert_equal ["init a", "fixed", "update a", "draw a"], log
end

test "a transparent scene lets the ones below be drawn, down to a solid one" do
  log = []
  SceneManager.load(LoggedScene.new(:hidden, log)).push(LoggedScene.new(:play, log))
  SceneManager.push(GlassScene.new(:menu, log)).push(GlassScene.new(:dialog, log))
  log.clear
  step
  assert_equal ["update dialog", "draw play", "draw menu", "draw dialog"], log
end

test "each scene and overlay is a drawing pass of its own" do
  paint = ->(color, size, z) { -> { Graphics.draw_rect(0, 0, size, size, color, z: z) } }
  SceneManager.load(LoggedScene.new(:a, [], draw: paint.call(:red, 30, 9)))
  SceneManager.push(GlassScene.new(:b, [], draw: paint.call(:green, 20, 5)))
  SceneManager.add_overlay(GlassScene.new(:c, [], draw: paint.call(:blue, 10, 1)), update: true)
  step
  assert_equal [[0, 0, 255, 255], [0, 255, 0, 255], [255, 0, 0, 255]],
               [pixel(5, 5), pixel(15, 15), pixel(25, 25)]
end

test "a game that drives a step of the manager is left to it" do
  log = []
  SceneManager.load(LoggedScene.new(:a, log))
  on_update { |dt| SceneManager.update(dt) && (log << "after") }
  step
  assert_equal ["init a", "update a", "after", "draw a"], log
end

test "a scene's input context is active while it is on top, and is inherited" do
  SceneManager.load(Class.new(SceneWithMenu).new)
  assert_equal :scene_menu, Input.current_context
  SceneManager.push(Scene.new)
  assert_nil Input.current_context
  SceneManager.pop
  assert_equal :scene_menu, Input.current_context
  SceneManager.pop
  assert_nil Input.current_context
end

test "a runaway chain of scene changes raises and names the loop" do
  assert_refused("load PingScene -> load PongScene -> load PingScene") do
    SceneManager.load(PingScene.new)
  end
  assert_refused("limit", "push NestingScene -> push NestingScene") do
    SceneManager.load(NestingScene.new)
  end
  bounce = -> { SceneManager.push(Scene.new).pop }
  SceneManager.load(LoggedScene.new(:a, [], resume: bounce))
  assert_refused("never end", "pop GMR::Scene") { bounce.call }
  scene = Scene.new
  assert_same scene, SceneManager.load(scene).current
end

test "the stack is sound after an error in init, unload or pause" do
  log = []
  rings = 0
  broken = -> { Timer.every(0.01) { log << "stray" } && raise("broken") }
  play = LoggedScene.new(:play, log, init: -> { Timer.every(1 / 60.0) { rings += 1 } })
  SceneManager.load(play)
  assert_refused("broken") { SceneManager.push(LoggedScene.new(:a, log, init: broken)) }
  SceneManager.push(LoggedScene.new(:b, log, unload: broken, pause: -> { raise "stuck" }))
  assert_refused("stuck") { SceneManager.push(Scene.new) }
  assert_refused("broken") { SceneManager.pop }
  log.clear
  step
  assert_same play, SceneManager.current
  assert_equal [["update play", "draw play"], 1], [log, rings]
end

test "what is no scene, or is in use, is refused" do
  assert_refused("Scene", "PingScene.new") { SceneManager.load(PingScene) }
  assert_refused("Scene", "nil") { SceneManager.push(nil) }
  scene = Scene.new
  overlay = SceneManager.load(scene).add_overlay(Scene.new)
  assert_refused("already") { SceneManager.push(scene) }
  assert_refused("overlay") { SceneManager.add_overlay(scene) }
  assert_refused("overlay") { SceneManager.load(overlay) }
  assert_same scene, SceneManager.current
  assert_equal "#<GMR::Scene running>", scene.inspect
end

test "an overlay gets init, draw and unload, and update only when asked" do
  log = []
  SceneManager.load(LoggedScene.new(:play, log))
  hud = LoggedScene.new(:hud, log)
  hints = capture_output { 2.times { SceneManager.add_overlay(hud) } }
  assert_equal [true], (hints.lines.map { |line| line.include?("update: true") })
  SceneManager.add_overlay(GlassScene.new(:toast, log), update: true)
  step
  assert SceneManager.has_overlay?(hud)
  SceneManager.remove_overlay(hud)
  refute SceneManager.has_overlay?(hud)
  SceneManager.remove_overlay(GlassScene)
  assert_equal ["init play", "init hud", "init toast", "update play", "update toast", "draw play",
                "draw hud", "draw toast", "unload hud", "unload toast"], log
end

test "a scene's overlay pauses and unloads with it" do
  log = []
  hud = LoggedScene.new(:hud, log, init: -> { Timer.every(1 / 60.0) { log << "ring" } })
  add_hud = -> { SceneManager.add_overlay(hud, update: true) }
  SceneManager.load(LoggedScene.new(:play, log, init: add_hud))
  frame = -> { log.clear && step.then { log } }
  assert_equal ["update play", "update hud", "ring", "draw play", "draw hud"], frame.call
  SceneManager.push(Scene.new)
  assert_equal [], frame.call
  SceneManager.pop.push(GlassScene.new(:menu, log))
  assert_equal ["update menu", "draw play", "draw hud", "draw menu"], frame.call
  log.clear
  SceneManager.load(LoggedScene.new(:title, log))
  assert_equal ["unload menu", "unload play", "unload hud", "init title"], log
end

test "an overlay outlives its scene with persist, and ends with its owner" do
  log = []
  hud = LoggedScene.new(:hud, log)
  play = LoggedScene.new(:play, [], init: lambda {
                                            SceneManager.add_overlay(hud, update: true).persist
                                          })
  SceneManager.load(play).load(Scene.new)
  step
  GMR.destroy(play)
  assert_equal ["init hud", "update hud", "draw hud", "unload hud"], log
end

test "an overlay from a scene's initialize comes and goes with that scene" do
  log = []
  play = Class.new(Scene) do
    def initialize(hud)
      super()
      SceneManager.add_overlay(hud, update: true)
    end
  end.new(LoggedScene.new(:hud, log))
  step
  assert_equal [], log
  SceneManager.load(play).load(Scene.new).load(play)
  assert_equal ["init hud", "unload hud", "init hud"], log
end

test "two scenes can show one overlay" do
  log = []
  hud = LoggedScene.new(:hud, log)
  show = -> { SceneManager.add_overlay(hud, update: true) }
  SceneManager.load(LoggedScene.new(:a, [], init: show)).push(GlassScene.new(:b, [], init: show))
  step
  SceneManager.pop
  step
  SceneManager.pop
  assert_equal ["init hud", "update hud", "draw hud", "update hud", "draw hud", "unload hud"], log
end

test "a scene that has replaced itself adds its overlay for the new scene" do
  hud = Scene.new
  start = -> { SceneManager.load(Scene.new).add_overlay(hud) }
  SceneManager.load(LoggedScene.new(:title, [], update: start))
  step
  assert SceneManager.has_overlay?(hud)
  SceneManager.pop
  refute SceneManager.has_overlay?(hud)
end

test "an overlay whose init raises is dropped, and the others still come" do
  log = []
  bad = LoggedScene.new(:bad, [], init: -> { raise "broken" })
  add = lambda {
    [bad, LoggedScene.new(:hud, log)].each do |o|
      SceneManager.add_overlay(o, update: true)
    end
  }
  assert_refused("broken") { SceneManager.load(LoggedScene.new(:play, [], init: add)) }
  step
  assert_equal ["init hud", "update hud", "draw hud"], log
  refute SceneManager.has_overlay?(bad)
end

test "a scene's initialize gets its arguments as they were given" do
  type = Class.new(Scene) do
    attr_reader :given

    def initialize(options, level: 1, &block)
      super()
      @given = [options, level, block&.call]
    end
  end
  assert_equal [{ level: 2 }, 1, nil], type.new({ level: 2 }).given
  assert_equal [{}, 3, 4], type.new({}, level: 3) { 4 }.given
end

test "overlays that keep adding overlays raise once" do
  add = -> { SceneManager.add_overlay(LoggedScene.new(:again, [], init: add), update: true) }
  assert_refused("never end", "add_overlay LoggedScene") { add.call }
  SceneManager.remove_overlay(LoggedScene)
  step
  refute SceneManager.has_overlay?(LoggedScene)
end

test "a scene need not define the hooks that it has no use for" do
  scene = Scene.new
  assert_equal [nil, nil, nil], [scene.reloaded, scene.on_resize(1, 1), scene.on_focus_lost]
end

test "stack lists the scenes, bottom first" do
  scenes = Array.new(2) { Scene.new }.each { |scene| SceneManager.push(scene) }
  SceneManager.stack.clear
  assert_equal scenes, SceneManager.stack
end

test "the game and the top scene hear once that the focus was lost, even if it is back" do
  heard = []
  game.define_singleton_method(:on_focus_lost) { heard << :game }
  %i[below top].each do |name|
    SceneManager.push(Class.new(Scene) { define_method(:on_focus_lost) { heard << name } }.new)
  end
  %w[focus_lost focus_gained].each { |event| send_input(event) }
  step 3
  assert_equal %i[game top], heard
end
