# The hierarchy scene, with every sprite attached to one world and drawn by one call.
alias setup_hierarchy setup

def setup
  setup_hierarchy
  @world = Transform2D.new
  @roots.each { |root| root.parent = @world }
  @sprites.each { |sprite| @world.attach(sprite) }
end

def render
  @camera.use { @world.draw_tree }
end
