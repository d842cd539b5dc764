// The state of elements that no attribute shows. It is kept with the tree, since selectors and clones see it too.

export function isDisabled(element: number): boolean;
export function formOwner(element: number): number;
export function radioGroup(input: number): number[];
/** An input's checkedness, or an option's selectedness. */
export function isChecked(element: number): boolean;
export function setChecked(element: number, checked: boolean): void;
export function isIndeterminate(input: number): boolean;
export function setIndeterminate(input: number, indeterminate: boolean): void;
export function selectedOptions(select: number): number[];
export function selectOnly(select: number, option: number): void;
/** Null while the value still follows the markup. */
export function dirtyValue(control: number): string | null;
export function setDirtyValue(control: number, value: string): void;
export function resetControl(control: number): void;

export function hasStarted(script: number): boolean;
export function markStarted(script: number, hasStarted?: boolean): void;

export function setModal(dialog: number, isModal: boolean): void;
export function setPopoverOpen(element: number, isOpen: boolean): void;
/** Decides between `:valid` and `:invalid`. With undefined, neither matches. */
export function setValidity(element: number, isValid: boolean | undefined): void;
export function setInRange(input: number, isInRange: boolean | undefined): void;
/** Whether `:user-valid` or `:user-invalid` can match. */
export function setInteracted(control: number, hasInteracted: boolean): void;
/** Whether the user last used the pointer, which hides `:focus-visible`. `setPressed` sets it too. */
export function setPointing(isPointing: boolean): void;
/** Whether it is a custom element that takes part in forms. */
export function isFormAssociated(element: number): boolean;

/** Says what `:target` matches. */
export function setTarget(element: number): void;
export function focused(): number;
export function setFocused(element: number): void;
/** The outermost of the editable elements around a node. 0 if the node is not editable. */
export function editingHost(node: number): number;
export function isInDesignMode(document: number): boolean;
export function setDesignMode(document: number, isOn: boolean): void;
export function isHovered(node: number): boolean;
/** Says all that `:hover` matches, and whether that is a change. A node that leaves the page drops out. */
export function setHovered(nodes: number[]): boolean;
/** The same for `:active`. */
export function setPressed(nodes: number[]): void;
/** What a button was last pressed on, or 0 if that has left the page since. */
export function clicked(): number;
export function setClicked(node: number): void;
export function isInert(node: number): boolean;
/** The modal dialogs, open popovers and fullscreen elements of all windows, the topmost last. */
export function topLayer(): number[];
export function fullscreen(): number;
export function setFullscreen(element: number): void;
