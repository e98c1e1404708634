"""Drawing the table with moderngl. Private."""
