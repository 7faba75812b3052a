export { mount } from "./not-found.js";
