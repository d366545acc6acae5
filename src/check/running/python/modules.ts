import course from '../../../python/course.py';
import outline from './outline.py';
import places from './places.py';
import runner from './runner.py';
import tracer from './tracer.py';
import values from './values.py';
import watch from './watch.py';
import watched from './watched.py';

/** The runner's source, by the name of each module. */
export const MODULES = { course, outline, places, runner, tracer, values, watch, watched };
