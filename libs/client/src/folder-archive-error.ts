/** A folder that cannot be used, with a message for the person who named it. */
export class FolderError extends Error {}
