;; Spends nearly all of a call's fuel on every tick: 110,000 rounds of 9.
(module
  (memory (export "memory") 1)
  (func (export "on_tick") (local $left i32)
    (local.set $left (i32.const 110000))
    (loop $again
      (i32.store (i32.const 0) (local.get $left))
      (br_if $again (local.tee $left (i32.sub (local.get $left) (i32.const 1)))))))
