class PauseScene < MenuScene
  def init
    Input.on(:pause) { SceneManager.pop }
  end

  def contents(ui)
    ui.label "Paused", size: 44, color: PlayScene::EMBER
    ui.button("Resume", width: 160, autofocus: true, on_cancel: -> { SceneManager.pop }) { SceneManager.pop }
    ui.button("Restart", width: 160) { SceneManager.load(PlayScene.new) }
  end
end
