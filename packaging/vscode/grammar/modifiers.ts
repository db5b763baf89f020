/** Many modifiers are common names too (`Input`, `Server`), so each list counts only in its own declaration. */

import { anyOf } from "./rule";

export const OF_VARIABLE = anyOf(`
  archetype automated cache config const crosslevelactive crosslevelpassive databinding deprecated
  duplicatetransient edfindable editconst editconstarray editfixedsize edithide editinline editinlinenotify
  editinlineuse editoronly edittextbox export global globalconfig init input instanced interp intrinsic localized
  native noclear noduplicate noedsave noexport noimport nontransactional norepnotify notforconsole nowarn private
  privatewrite protected protectedwrite public repnotify repretry serializetext transient travel`);

export const OF_FUNCTION = anyOf(`
  client coerce const demorecording dllimport exec final intrinsic invariant iterator k2call k2override k2pure
  latent native noexport noexportheader overloaded private protected public reliable server simulated singular
  static transient unreliable virtual`);

export const OF_PARAMETER = anyOf("coerce const init optional out ref skip");
