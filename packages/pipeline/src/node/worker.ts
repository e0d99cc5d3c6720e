// The module that threads and queue workers load.
export { HANDLERS as default } from "../execution/handlers.js";
