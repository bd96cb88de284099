export { closedPort, serve } from '../../support/loopback.js';
