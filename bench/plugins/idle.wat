;; The smallest plugin.
(module
  (memory (export "memory") 1)
  (func (export "on_tick")))
