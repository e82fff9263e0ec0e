module GMR
  # The engine's options that a player sets. Each has a key of its own in Storage.
  module Settings
    # The module that has each, and its reader there.
    HOMES = {
      master_volume: [Audio, :master_volume], music_volume: [Audio, :music_volume],
      sound_volume: [Audio, :sound_volume], fullscreen: [Window, :fullscreen?],
      locale: [I18n, :locale], bindings: [Input, :bindings]
    }.freeze

    class << self
      def [](name)
        home, reader = HOMES[checked(name)]
        home.__send__(reader)
      end

      def []=(name, value)
        apply(checked(name), value)
        # A browser enters fullscreen later, so that cannot be read back yet.
        Storage["settings.#{name}"] = name == :fullscreen ? value : self[name]
      end

      def restore(**defaults)
        defaults.each_key { |name| checked(name) }
        defaults = { locale: system_locale }.compact.merge(defaults)
        HOMES.each_key do |name|
          # The window may have left fullscreen by other means, and a reload must not put it back.
          next if name == :fullscreen && System.reloading?

          apply(name, defaults[name]) if !apply_stored(name) && defaults.key?(name)
        end
        self
      end

      private

      def checked(name)
        raise TypeError, "Settings: expected a Symbol for a name, got #{name.inspect}" unless name.is_a?(Symbol)

        HOMES.key?(name) ? name : Internal.unknown!("setting", name, HOMES.keys)
      end

      def apply(name, value)
        HOMES[name].first.__send__(:"#{name}=", value)
      end

      # Whether it had a value that it could use. A bad one must not keep the game from starting.
      def apply_stored(name)
        return false unless Storage.has_key?("settings.#{name}")

        apply(name, Storage["settings.#{name}"])
        true
      rescue TypeError, ArgumentError, RangeError => e
        Internal.warn_once("the stored setting #{name} is ignored: #{e.message}")
        false
      end

      # The nearest to the system's language among those that the game has, or nil.
      def system_locale
        tag = Internal::LanguageTag.spelling(System.locale) or return

        (Internal::LanguageTag.fallbacks(tag).map(&:to_sym) & I18n.locales).first
      end
    end
  end
end
