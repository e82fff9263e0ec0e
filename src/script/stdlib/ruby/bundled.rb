module GMR
  module Internal
    # Holds Marshal and Ruby's small libraries. They are found as if they were at the top level, but
    # a game's own class or module of the same name is a new one, and hides them.
    module Bundled
      Object.include(self)

      # Moves a module here from the top level, where it got its name.
      def self.adopt(name)
        const_set(name, Object.__send__(:remove_const, name))
      end
    end
  end
end
