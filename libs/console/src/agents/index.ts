export { AccentPicker } from './controls/accent-picker';
export { FacePicker } from './controls/face-picker';
export { ModelFlag } from './controls/model-flag';
export { isWholeModel, ModelPicker } from './controls/model-picker';
export { ModesControl, type Modes } from './controls/modes-control';
export { ReasoningControl, type Reasoning } from './controls/reasoning-control';
export { Swatches } from './controls/swatches';
