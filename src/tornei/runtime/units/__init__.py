"""The standard units, a module for each. `tornei.runtime.library` says how they are written."""
