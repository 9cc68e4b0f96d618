;; A condition that reads one variable.
(module
  (memory (export "memory") 1)
  (func (export "condition:ASKED") (param i64) (result i32)
    (i32.eqz (i32.load (i32.const 0)))))
