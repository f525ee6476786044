# Grading starts the cluster on the conf that was handed out, puts your files in place, and runs this script.
# Make the ResourceManager load your allocation file.


# Run the job of task 2.

