import BoxOff
import Lean.Compiler.ImplementedByAttr
import Lean.Elab.Command

/-! Fails to compile if the proof takes a shortcut. -/
open Lean BoxOff

run_cmd do
  let env ← getEnv
  unless (← getConstInfo ``BoxOff.claims).type == mkConst ``BoxOff.Claims do
    throwError "claims proves something other than Claims"
  for module in env.header.moduleNames, data in env.header.moduleData do
    if module.getRoot ∈ [`Init, `Std, `Lean] then continue
    unless module.getRoot == `BoxOff do
      throwError "`leanchecker BoxOff` would not replay the module {module}"
    for name in data.constNames do
      -- `sorry` and `native_decide` show up as axioms.
      for used in ← collectAxioms name do
        unless used ∈ [``propext, ``Classical.choice, ``Quot.sound] do
          throwError "{name} rests on the axiom {used}"
      -- The tie must run the very definitions that the theorems are about.
      if (Compiler.getImplementedBy? env name).isSome || isExtern env name then
        throwError "{name} runs other code than its definition"
