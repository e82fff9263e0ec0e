# Lets an object tell its story from top to bottom, in a method `perform` that can wait.
module Routine
  def advance(dt)
    @routine ||= Fiber.new { perform }
    @waiting = (@waiting || 0) - dt
    @routine.resume while @waiting <= 0 && @routine.alive?
  end

  private

  def wait(seconds)
    @waiting += seconds
    Fiber.yield
  end

  def wait_until
    wait 0.1 until yield
  end
end
