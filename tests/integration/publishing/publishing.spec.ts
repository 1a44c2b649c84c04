// One suite, so that the libraries are loaded once.
import './writing-cases.js';
import './reading-cases.js';
import './team-cases.js';
import './office-cases.js';
