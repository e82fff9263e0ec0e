module Reference
  # A page of the reference. `owners` are its classes and modules, each with those inside it.
  Topic = Struct.new(:file, :title, :guides, :owners)

  TOPICS = [
    ["game", "The game and its window", %w[basics running-things developing],
     %w[_Game GMR Kernel Time Window System Console Debug FrameTimeout]],
    ["maths", "Transforms and maths", %w[transforms], %w[Transform2D Node Vec2 Vec3 Rect Mathf]],
    ["drawing", "Drawing", %w[drawing images], %w[Graphics Camera2D Texture Sprite Image Mesh Trail]],
    ["text", "Text and translation", %w[text translation], %w[Text Font Typewriter I18n]],
    ["input", "Input", %w[input], %w[Input]],
    ["menus", "Menus and HUDs", %w[menus], %w[UI]],
    ["scenes", "Scenes, sequences and states", %w[scenes sequences state-machines],
     %w[Scene SceneManager Sequence StateMachine _MachineDefinition _StateDefinition Core]],
    ["animation", "Animation", %w[animation], %w[Timer Tween Ease SpriteAnimation Animator Animation]],
    ["collision", "Collision", %w[collision], %w[Area Body Physics Circle Polygon Segment Collision]],
    ["rigid-bodies", "Rigid bodies", %w[rigid-bodies], %w[RigidBody Joint]],
    ["maps", "Tilemaps and levels", %w[tilemaps levels], %w[Tilemap Level]],
    ["effects", "Particles, light and shaders", %w[particles lighting effects],
     %w[Emitter Light Lighting Canvas Shader]],
    ["audio", "Sound and music", %w[audio], %w[Sound Voice Music Audio]],
    ["saving", "Files and saving", %w[saving], %w[Storage Settings SaveSlot File JSON Serializable _FieldList]],
    ["testing", "Testing", %w[testing], %w[_TestFile TestCase Assertions AssertionFailed]]
  ].map { |fields| Topic.new(*fields) }.freeze
end
