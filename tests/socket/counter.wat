;; Mixes the world's random numbers into its memory, so a machine that skips it has another digest.
(module
  (import "thorp_v1" "random" (func $random (param i32) (result i32)))
  (memory (export "memory") 1)
  (func (export "on_tick")
    (i32.store (i32.const 0)
      (i32.add (i32.load (i32.const 0)) (call $random (i32.const 1000))))))
