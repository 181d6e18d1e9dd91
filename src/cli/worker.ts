export { runJob as default } from './job.js';
